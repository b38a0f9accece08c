"""The built program for a terminal."""

from multiprocessing import freeze_support

freeze_support()  # a worker is this program started again, and never returns from here

from game.cli import main  # noqa: E402

raise SystemExit(main())
