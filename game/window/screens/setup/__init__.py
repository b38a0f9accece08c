"""The screens that come before a battle: choosing or generating it, and deploying its figures."""
