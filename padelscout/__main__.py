import sys

from padelscout.cli import main

sys.exit(main())
