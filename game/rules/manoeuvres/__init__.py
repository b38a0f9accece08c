"""Guard, protect, shove and trip: the choices that the option `manoeuvres` gives to those who fight."""
