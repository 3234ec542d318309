"""MicroPython's own names. The linker's tests hold these lists against the real interpreter."""

import keyword

_BUILT_IN = """
    ArithmeticError AssertionError AttributeError BaseException EOFError Ellipsis Exception
    GeneratorExit ImportError IndentationError IndexError KeyError KeyboardInterrupt LookupError
    MemoryError NameError NotImplemented NotImplementedError OSError OverflowError RuntimeError
    StopAsyncIteration StopIteration SyntaxError SystemExit TypeError UnicodeError ValueError
    ZeroDivisionError __debug__ __import__ abs all any bin bool bytearray bytes callable chr
    classmethod compile complex const delattr dict dir divmod enumerate eval exec filter float
    frozenset getattr globals hasattr hash hex id int isinstance issubclass iter len list locals map
    max memoryview min next object oct open ord pow print property range repr reversed round set
    setattr slice sorted staticmethod str sum super tuple type zip
"""
BUILT_IN = frozenset(_BUILT_IN.split())

# What its modules and their objects have, and what it looks for on an object of ours.
_NATIVE = """
    ADC ATTN_11DB AUTO BLE BytesIO DeflateIO EACCES EADDRINUSE EAGAIN EALREADY EBADF ECONNABORTED
    ECONNREFUSED ECONNRESET EEXIST EHOSTUNREACH EINPROGRESS EINVAL EIO EISDIR ENOBUFS ENODEV ENOENT
    ENOMEM ENOTCONN EOPNOTSUPP EPERM ETIMEDOUT FLAG_INDICATE FLAG_NOTIFY FLAG_READ FLAG_WRITE
    FLAG_WRITE_NO_RESPONSE FrameBuffer FrameBuffer1 GS2_HMSB GS4_HMSB GS8 GZIP I2C IN IOBase
    MONO_HLSB MONO_HMSB MONO_VLSB MSB MVLSB OUT OrderedDict POLLIN PULL_DOWN PULL_UP PWM Pin RAW
    RGB565 RTC RingIO SPI StringIO TextIOWrapper UUID VfsFat VfsLfs1 VfsLfs2 VfsPosix VfsRom
    ViperTypeError WDT ZLIB a2b_base64 acos acosh active add aes append appendleft args array asin
    asinh atan atan2 atanh b2a_base64 blit buffer byteorder calcsize ceil center chdir choice clear
    close collect config copy copysign cos cosh count crc32 decode decrypt deepsleep degrees deinit
    deleter deque difference difference_update digest disable discard dump dumps duty duty_u16 e
    ellipse enable encode encrypt endswith erf erfc errno errorcode execfile exit exp expm1 extend
    fabs factorial feed fileno fill fill_rect find floor flush fmod format freq frexp from_bytes
    fromhex fromkeys gamma gap_advertise gap_connect gap_disconnect gap_scan gattc_exchange_mtu
    gattc_write gatts_notify gatts_read gatts_register_services gatts_set_buffer gatts_write get
    getcwd getrandbits getter getvalue group heap_lock heap_unlock heapify heappop heappush help
    hexlify hline host ilistdir imag implementation index inf init input insert intersection
    intersection_update ioctl ipoll irq isalpha isclose isdigit isdisjoint isenabled isfinite isinf
    islower isnan isspace issubset issuperset isupper items itemsize join kbd_intr keys ldexp lgamma
    line load loads log log10 log2 lower lstrip match maxsize md5 mem_alloc mem_current mem_free
    mem_info mem_peak mem_total memory mkdir mkfs modf modules mount name namedtuple nan off on
    opt_level pack pack_into partition path pend_throw phase pi pixel platform polar poll poly pop
    popitem popleft print_exception qstr_info radians randint random randrange read read_uv
    readblocks readinto readline readlines real rect register remove rename replace reset
    reset_cause reverse rfind rindex rmdir rpartition rsplit rstrip scan schedule scroll search seed
    seek send sep setdefault setter sha1 sha256 sin sinh sleep sleep_ms sleep_us soft_reset sort
    split splitlines sqrt stack_use start startswith stat statvfs stderr stdin stdout step stop
    strip sub symmetric_difference symmetric_difference_update sync tan tanh tau tell text threshold
    throw ticks_add ticks_diff ticks_ms ticks_us time to_bytes trunc umount uname unhexlify uniform
    union unique_id unlink unpack unpack_from update upper urandom value values version vline write
    writeblocks writeto writevto
"""
NATIVE = BUILT_IN.union(_NATIVE.split())

# In the ESP32's and unix's ROM, and never looked up by the interpreter on an object of ours.
_IN_ROM = """
    abs all any bin bool bytearray bytes callable chr classmethod dict dir divmod enumerate eval
    exec filter float getattr globals hasattr hash hex id int isinstance issubclass iter len list
    locals map max min object oct open ord pow print property range repr reversed round set setattr
    sorted staticmethod str sum tuple type zip ArithmeticError AssertionError AttributeError
    BaseException EOFError Ellipsis Exception GeneratorExit ImportError IndentationError IndexError
    KeyError KeyboardInterrupt LookupError MemoryError NameError NoneType NotImplementedError
    OSError OverflowError RuntimeError StopIteration SyntaxError SystemExit TypeError ValueError
    ZeroDivisionError append clear copy count endswith extend find format from_bytes get index
    insert isalpha isdigit islower isspace isupper items join keys little lower lstrip main pop
    popitem remove replace reverse rfind rindex rsplit rstrip self sep setdefault sort split
    startswith step strip to_bytes update upper values center partition rpartition splitlines
    fromkeys discard difference intersection isdisjoint issubset issuperset union frozenset acos
    acosh asin asinh atan atan2 atanh ceil copysign cos cosh degrees erf erfc exp expm1 fabs floor
    fmod frexp gamma isclose isfinite isinf isnan ldexp lgamma log log10 log2 modf pi radians sin
    sinh sqrt tan tanh tau trunc factorial heappush heappop heapify hexlify unhexlify a2b_base64
    b2a_base64 calcsize pack pack_into unpack unpack_from getrandbits randint randrange uniform seed
    dump dumps loads namedtuple deque OrderedDict popleft appendleft mem_alloc mem_free isenabled
    enable disable opt_level qstr_info stack_use heap_lock heap_unlock kbd_intr schedule BytesIO
    StringIO getvalue addressof bytes_at bytearray_at sizeof UINT8 UINT16 UINT32 UINT64 INT8 INT16
    INT32 INT64 FLOAT32 FLOAT64 NATIVE LITTLE_ENDIAN BIG_ENDIAN BFUINT8 BFUINT16 BFUINT32 BFINT8
    BFINT16 BFINT32 BF_POS BF_LEN VOID PTR ARRAY MONO_HMSB GS2_HMSB MVLSB fill_rect vline scroll
    poly EPERM ENOENT EIO EBADF EAGAIN ENOMEM EACCES EEXIST ENODEV EISDIR EINVAL EOPNOTSUPP
    EADDRINUSE ECONNABORTED ECONNRESET ENOBUFS ENOTCONN ETIMEDOUT ECONNREFUSED EHOSTUNREACH EALREADY
    EINPROGRESS POLLOUT POLLERR POLLHUP unregister modify chdir getcwd ilistdir unlink AUTO
    DeflateIO GZIP RAW ZLIB libc_ver platform python_compiler inf nan websocket CERT_NONE
    CERT_OPTIONAL CERT_REQUIRED MBEDTLS_VERSION SSLContext get_ciphers set_ciphers wrap_socket
    LockType acquire allocate_lock exit get_ident locked stack_size start_new_thread INT LONG
    LONGLONG SHORT UINT ULONG ULONGLONG USHORT Signal idle mem8 mem16 mem32 time_pulse_us RingIO
    mem_info DESC INCL VfsFat VfsLfs2 mkfs polar cmath gmtime localtime mktime ticks_cpu time_ns
    argv byteorder maxsize ps1 ps2 stderr version_info md5 sha1 AF_INET AF_INET6 SOCK_DGRAM SOCK_RAW
    SOCK_STREAM SOL_SOCKET SO_BROADCAST SO_REUSEADDR bind getaddrinfo listen makefile recv recvfrom
    sendall sendto setblocking setsockopt settimeout socket btree deflate uctypes heapq collections
    micropython
"""
IN_ROM = _IN_ROM.split()


def is_native(name: str) -> bool:
    """Such an attribute keeps its spelling, which costs nothing: the chip has it in ROM."""
    return name in NATIVE or name.startswith("__")


def could_be_name(text: str) -> bool:
    return text.isascii() and text.isidentifier() and not keyword.iskeyword(text)
