import java.net.*; import java.nio.channels.*; import java.nio.file.*; import java.util.stream.*;

interface Serializable {} interface Externalizable extends Serializable {}
interface Closeable extends AutoCloseable { void close(); }
interface Flushable { void flush(); }
interface FileFilter { boolean accept(File f); }
interface FilenameFilter { boolean accept(File d, String n); }
interface DataInput { boolean readBoolean(); byte readByte(); char readChar(); short readShort(); int readInt(); long readLong(); float readFloat(); double readDouble(); int readUnsignedByte(); int readUnsignedShort(); String readLine(); String readUTF(); int skipBytes(int n); void readFully(byte[] b); void readFully(byte[] b, int o, int n); }
interface DataOutput { void write(int b); void write(byte[] b); void write(byte[] b, int o, int n); void writeInt(int v); void writeLong(long v); void writeUTF(String s); }
interface ObjectInput extends DataInput, AutoCloseable { Object readObject(); } interface ObjectOutput extends DataOutput, AutoCloseable { void writeObject(Object o); }
class File implements Comparable<File>, Serializable {
  String separator, pathSeparator; char separatorChar, pathSeparatorChar; static File createTempFile(Object... a); static File[] listRoots();
  String getName(); String getPath(); String getParent(); String getAbsolutePath(); String getCanonicalPath(); File getParentFile(); File getAbsoluteFile(); File getCanonicalFile(); Path toPath(); URI toURI(); URL toURL();
  boolean exists(); boolean isFile(); boolean isDirectory(); boolean isAbsolute(); boolean isHidden(); boolean canRead(); boolean canWrite(); boolean canExecute(); boolean delete(); boolean mkdir(); boolean mkdirs(); boolean createNewFile(); boolean renameTo(File f); boolean setLastModified(long t);
  long length(); long lastModified(); long getFreeSpace(); long getUsableSpace(); String[] list(); String[] list(FilenameFilter f); File[] listFiles(); File[] listFiles(FileFilter f); File[] listFiles(FilenameFilter f);
}
class InputStream implements Closeable { int read(); int read(byte[] b); int read(byte[] b, int o, int n); byte[] readAllBytes(); byte[] readNBytes(int n); int readNBytes(byte[] b, int o, int n); long skip(long n); int available(); void mark(int n); void reset(); boolean markSupported(); long transferTo(OutputStream o); static InputStream nullInputStream(); }
class FilterInputStream extends InputStream { InputStream in; } class BufferedInputStream extends FilterInputStream { byte[] buf; int count, pos, markpos, marklimit; } class PushbackInputStream extends FilterInputStream {} class DataInputStream extends FilterInputStream implements DataInput {}
class ByteArrayInputStream extends InputStream { byte[] buf; int count, pos; } class FileInputStream extends InputStream { FileChannel getChannel(); } class PipedInputStream extends InputStream {} class SequenceInputStream extends InputStream {} class ObjectInputStream extends InputStream implements ObjectInput {}
class OutputStream implements Closeable, Flushable { void write(int b); void write(byte[] b); void write(byte[] b, int o, int n); static OutputStream nullOutputStream(); }
class FilterOutputStream extends OutputStream { OutputStream out; } class BufferedOutputStream extends FilterOutputStream {} class DataOutputStream extends FilterOutputStream implements DataOutput {}
class ByteArrayOutputStream extends OutputStream { byte[] buf; int count; byte[] toByteArray(); int size(); String toString(Object charset); } class FileOutputStream extends OutputStream { FileChannel getChannel(); } class PipedOutputStream extends OutputStream {} class ObjectOutputStream extends OutputStream implements ObjectOutput {}
class PrintStream extends FilterOutputStream implements Appendable { void print(Object o); void println(); void println(Object o); PrintStream printf(Object... a); PrintStream format(Object... a); }
class Reader implements Readable, Closeable { Object lock; int read(); int read(char[] c); int read(char[] c, int o, int n); long skip(long n); boolean ready(); void mark(int n); void reset(); boolean markSupported(); long transferTo(Writer w); }
class BufferedReader extends Reader { String readLine(); Stream<String> lines(); } class LineNumberReader extends BufferedReader { int getLineNumber(); } class InputStreamReader extends Reader { String getEncoding(); } class FileReader extends InputStreamReader {}
class FilterReader extends Reader { Reader in; } class PushbackReader extends FilterReader {} class StringReader extends Reader {} class CharArrayReader extends Reader {} class PipedReader extends Reader {}
class Writer implements Appendable, Closeable, Flushable { Object lock; void write(int c); void write(char[] c); void write(char[] c, int o, int n); void write(String s); void write(String s, int o, int n); Writer append(char c); Writer append(CharSequence s); Writer append(CharSequence s, int a, int b); }
class BufferedWriter extends Writer {} class OutputStreamWriter extends Writer { String getEncoding(); } class FileWriter extends OutputStreamWriter {} class FilterWriter extends Writer { Writer out; } class PipedWriter extends Writer {}
class StringWriter extends Writer { StringBuffer getBuffer(); } class CharArrayWriter extends Writer { char[] toCharArray(); int size(); } class PrintWriter extends Writer { Writer out; void print(Object o); void println(); void println(Object o); PrintWriter printf(Object... a); PrintWriter format(Object... a); }
class RandomAccessFile implements DataInput, DataOutput, Closeable { int read(); int read(byte[] b); int read(byte[] b, int o, int n); long length(); long getFilePointer(); void seek(long p); FileChannel getChannel(); }
class IOException extends Exception {} class FileNotFoundException extends IOException {} class EOFException extends IOException {} class InterruptedIOException extends IOException {} class UnsupportedEncodingException extends IOException {}
class ObjectStreamException extends IOException {} class InvalidClassException extends ObjectStreamException {} class InvalidObjectException extends ObjectStreamException {} class NotSerializableException extends ObjectStreamException {}
class UncheckedIOException extends RuntimeException { IOException getCause(); }
