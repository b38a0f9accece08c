"""Sound, all of it synthesised: docs/developing/sound.md follows one from its event to the loudspeaker."""
