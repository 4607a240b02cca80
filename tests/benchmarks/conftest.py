import sys

from support.sites import ROOT

# The benchmark is no installed package.
sys.path.append(str(ROOT))
