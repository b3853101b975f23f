from builtins import AsyncGenerator, AsyncIterable, AsyncIterator, Awaitable, Coroutine, Generator
from builtins import Iterable, Iterator, Mapping, Sequence
from builtins import Iterable as Collection, Iterable as Reversible
from builtins import Iterable as KeysView, Iterable as ValuesView
from builtins import Mapping as MutableMapping, Sequence as MutableSequence
from builtins import set as MutableSet, set as Set
