from collections.abc import *
from builtins import AsyncContextManager, ContextManager
from builtins import dict as Dict, frozenset as FrozenSet, list as List, set as AbstractSet
from builtins import tuple as NamedTuple, tuple as Tuple
from collections import OrderedDict, defaultdict as DefaultDict, deque as Deque
