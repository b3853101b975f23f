import java.io.*; import java.nio.*;

interface Channel extends Closeable { boolean isOpen(); }
interface ReadableByteChannel extends Channel { int read(ByteBuffer b); }
interface WritableByteChannel extends Channel { int write(ByteBuffer b); }
interface ByteChannel extends ReadableByteChannel, WritableByteChannel {}
interface SeekableByteChannel extends ByteChannel { long position(); SeekableByteChannel position(long p); long size(); SeekableByteChannel truncate(long n); }
class FileChannel implements SeekableByteChannel { static FileChannel open(Object... a); FileChannel position(long p); int read(ByteBuffer b, long p); int write(ByteBuffer b, long p); long transferTo(Object... a); long transferFrom(Object... a); MappedByteBuffer map(Object... a); }
class SocketChannel implements ByteChannel { static SocketChannel open(Object... a); }
class Selector implements Closeable { static Selector open(); }
final class Channels { static InputStream newInputStream(Object c); static OutputStream newOutputStream(Object c); static ReadableByteChannel newChannel(InputStream s); static WritableByteChannel newChannel(OutputStream s); static Reader newReader(Object... a); static Writer newWriter(Object... a); }
class ClosedChannelException extends IOException {}
