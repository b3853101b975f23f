"""Recognizes the headers and functions of the C library, POSIX and common test frameworks."""

import re


def _any_of(patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns.split()))


_HEADER = _any_of(r"""
    (assert|complex|ctype|errno|fenv|float|inttypes|limits|locale|math|setjmp|signal|strings?)\.h
    (std[a-z]+|threads|time|[uw]char|wctype|dirent|dlfcn|endian|err|error|fcntl|features|glob)\.h
    (grp|iconv|io|libgen|malloc|memory|netdb|poll|process|pthread|pwd|regex|sched|search)\.h
    (semaphore|spawn|syslog|termios|unistd|utime|windows)\.h [a-z_]+
""")
_NAME = _any_of(r"""
    _[_A-Z]\w* _[a-z]+ errno std(in|out|err) assert static_assert offsetof va_\w+ typeid
    (m|c|re|aligned_)alloc alloca free posix_memalign abort _?exit atexit system
    (get|set|put|unset)env qsort(_r)? bsearch l{0,2}(abs|div) s?rand(om|_r)? ato(i|f|ll?)
    w?mem(cpy|move|set|r?chr|cmp|mem)
    (str|wcs)(n?(len|cpy|cat|cmp|dup|casecmp)|l(cpy|cat)|r?chr|(case)?str|tok|c?spn|pbrk|sep|coll)(_[rs])?
    (str|wcs)(error|signal|[fp]time|xfrm|to(u?ll?|f|l?d|[iu]max))(_[rsl])? b(zero|copy) mb\w*to\w+
    wc\w*to\w+ v?(f|s|sn|d|as)?w?(printf|scanf)(_s)? f?(get|put)w?[cs](_unlocked)? (get|put)char
    ungetc getline perror f(d|re)?open
    f(close|read|write|flush|seeko?|tello?|eof|error|ileno|[gs]etpos) rewind clearerr setv?buf
    remove rename tmp(file|nam) mk[sd]temp p(open|close)
    isw?(al(num|pha)|ascii|blank|cntrl|x?digit|graph)
    isw?(lower|upper|print|punct|space|nan|inf|finite) tow?(lower|upper) setlocale localeconv
    (a?(sin|cos|tan)h?|atan2|exp2?|log(2|10|1p)?|pow|sqrt|cbrt|ceil|floor|l{0,2}round|trunc|hypot)[fl]?
    (f(abs|mod|min|max)|modf|frexp|ldexp|l{0,2}rint|copysign)[fl]? (sig)?(set|long)jmp raise signal
    kill sig(action|\w+set|procmask|wait) (c|asc|gm|local|mk|diff)?time(_r)? clock(_get\w+)?
    gettimeofday (u|nano)?sleep alarm pause
    (pthread|sem|sched|epoll|inotify|atomic|posix|thrd|mtx|cnd|inet)_\w+ open(at|dir)? close(dir)?
    creat p?(read|write)v? read(dir|link) lseek dup[23]? pipe2? fcntl ioctl isatty [fl]?stat(v?fs)?
    f?(chmod|chdir|truncate|sync) [fl]?chown fdatasync access (un|sym)?link (mk|rm)dir realpath
    basename dirname umask utimes? flock m(un)?map mprotect madvise v?fork exec[lv][pe]{0,2}
    wait(pid)? [gs]et(e?[ug]id|p?pid|sid|pgid|rlimit|sockopt)
    get(cwd|opt(_long)?|pw\w+|gr\w+|rusage)
    get(host\w+|addrinfo|nameinfo|sockname|peername|pagesize) freeaddrinfo gai_strerror sysconf
    syscall socket(pair)? bind listen accept4? connect shutdown send(to|msg)? recv(from|msg)? p?poll
    p?select (hton|ntoh)[sl] dl(open|close|sym|error) tc[gs]etattr syslog FD_\w+ S_IS\w+ WIF\w+
    WEXITSTATUS U?INT\d+_C (ASSERT|EXPECT)_[A-Z_]+ (REQUIRE|CHECK)(_[A-Z_]+)? SECTION SUBCASE
    SCOPED_TRACE RUN_ALL_TESTS
""")


def is_system_header(name: str) -> bool:
    """Whether a project's file may have the name by chance. Its `sys/queue.h` replaces one."""
    return _HEADER.fullmatch(name) is not None


def is_of_platform(name: str) -> bool:
    """Whether the C library, POSIX, the compiler or a common test framework has a name."""
    return _NAME.fullmatch(name) is not None
