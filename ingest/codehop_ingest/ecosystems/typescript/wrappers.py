"""The libraries that wrap functions and components. See `channels.wrappers`."""

import re

from codehop_ingest.channels.wrappers import Wrappers

_UTILITIES = (
    "after|before|bind|curry|curryRight|debounce|flow|flowRight|memoize|negate|once|partial"
    "|partialRight|throttle|compose|pipe|memo"
)
_FUNCTIONS = (
    rf"(lodash|lodash-es|underscore|ramda|es-toolkit|radash|throttle-debounce)\b.*?({_UTILITIES})",
    r"(debounce|debounce-fn|p-debounce|p-throttle|p-memoize|perfect-debounce|once|pify)(\.\w+)?",
    r"(just-debounce-it|just-throttle|memoize|memoize-one|memoizee|micro-memoize|moize|mem)(\.\w+)?",
    r"util\.(promisify|callbackify|deprecate)",
    r"(react|preact/hooks|preact/compat)\.(useCallback|useEffectEvent|cache|memo|forwardRef)",
    r"[@\w/-]+\.use(Debounced?|Throttled?|Event|Stable|Memoized|Lock|Latest)(Callback|Fn)",
    r"next/cache\.unstable_cache",
    r"mobx\.(action|flow)|mobx-react(-lite)?\.observer",
    r"(@reduxjs/toolkit|reselect)\.(createAsyncThunk|createSelector|createDraftSafeSelector)"
    r"(\.withTypes)?",
)

WRAPPERS = Wrappers(
    functions=re.compile("|".join(_FUNCTIONS)),
    loaders=re.compile(
        r"(react|preact/compat|solid-js|@loadable/component)\.lazy|next/dynamic|@loadable/component"
        r"|vue\.defineAsyncComponent"
    ),
    stores={
        "zustand": ("create", "default", "createStore", "StateCreator"),
        "zustand/vanilla": ("createStore", "StateCreator"),
        "zustand/traditional": ("createWithEqualityFn",),
        "pinia": ("defineStore",),
        "@reduxjs/toolkit": ("createSlice",),
    },
    action_parts=("reducer", "prepare"),
    component=re.compile(r"[A-Z][A-Z0-9]*[a-z]\w*|[A-Z]"),
    appliers=("call", "apply"),
    renderers=("createElement", "h"),
    continuation="then",
)
