"""The global names of the language, of browsers, of Node and of test runners."""

import re

_NAMES = """
AbortController AbortSignal AggregateError Array ArrayBuffer ArrayBufferView Atomics Audio BigInt
Blob Boolean BroadcastChannel Buffer Bun CSS Comment DataTransfer DataView Date Deno Document
DocumentFragment Element Error EvalError EventSource EventTarget File FileList FileReader
FinalizationRegistry FontFace FormData Function Headers Image ImageData Infinity Intl JSON JSX Map
Math MessageChannel MessagePort NaN Node NodeJS NodeList Notification Number Object OffscreenCanvas
Path2D Promise Proxy Range RangeError ReferenceError Reflect RegExp Request Response Selection Set
ShadowRoot SharedArrayBuffer Storage String Symbol SyntaxError Text TextDecoder TextEncoder Touch
TypeError URIError URL URLSearchParams WeakMap WeakRef WeakSet WebAssembly WebSocket Window Worker
XMLHttpRequest XMLSerializer __dirname __filename addEventListener alert arguments atob btoa caches
cancelAnimationFrame cancelIdleCallback clearImmediate clearInterval clearTimeout confirm console
createImageBitmap crypto customElements decodeURI decodeURIComponent define dispatchEvent document
encodeURI encodeURIComponent escape eval exports fetch getComputedStyle global globalThis history
importScripts indexedDB isFinite isNaN localStorage location matchMedia module navigator parseFloat
parseInt performance postMessage process prompt queueMicrotask removeEventListener
requestAnimationFrame requestIdleCallback require screen self sessionStorage setImmediate
setInterval setTimeout structuredClone unescape window
$bindable $derived $effect $emit $host $inspect $props $state Astro defineEmits defineExpose
defineModel defineOptions defineProps defineSlots withDefaults
QUnit after afterAll afterEach before beforeAll beforeEach context cy describe expect fdescribe fit
it jasmine jest specify spyOn suite test vi xdescribe xit xtest
"""
_FAMILIES = re.compile(
    r"(HTML|SVG|CSS|DOM|IDB|RTC|WebGL|Canvas|Media)[A-Z0-9]\w+|(Big)?(Ui|I)nt\d+\w*Array|Float\d+Array"
    r"|(Readable|Writable|Transform)Stream|(Resize|Mutation|Intersection|Performance)Observer"
    r"|(Custom|Mouse|Pointer|Keyboard|Touch|Wheel|Drag|Focus|Input|Clipboard|Message|Progress"
    r"|Close|Error|UI)?Event"
)
_LISTED = frozenset(_NAMES.split())


def is_builtin(name: str) -> bool:
    return name in _LISTED or _FAMILIES.fullmatch(name) is not None
