"""Sound, all of it synthesised: docs/sound.md follows one from its event to the loudspeaker."""
