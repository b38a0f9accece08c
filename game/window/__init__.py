"""The frame loop, scenes, stage, panels and painting. Nothing else imports pygame."""
