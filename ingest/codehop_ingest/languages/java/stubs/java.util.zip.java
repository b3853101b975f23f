import java.io.*; import java.util.*; import java.util.stream.*;

interface Checksum { long getValue(); void reset(); } class CRC32 implements Checksum {} class Adler32 implements Checksum {}
class InflaterInputStream extends FilterInputStream {} class GZIPInputStream extends InflaterInputStream {} class ZipInputStream extends InflaterInputStream { ZipEntry getNextEntry(); } class CheckedInputStream extends FilterInputStream { Checksum getChecksum(); }
class DeflaterOutputStream extends FilterOutputStream {} class GZIPOutputStream extends DeflaterOutputStream {} class ZipOutputStream extends DeflaterOutputStream {} class CheckedOutputStream extends FilterOutputStream { Checksum getChecksum(); }
class ZipEntry { String getName(); long getSize(); boolean isDirectory(); }
class ZipFile implements Closeable { ZipEntry getEntry(String s); InputStream getInputStream(ZipEntry e); Enumeration<ZipEntry> entries(); Stream<ZipEntry> stream(); }
