import java.io.*; import java.nio.*; import java.util.*;

class Charset implements Comparable<Charset> { static Charset forName(Object... a); static Charset defaultCharset(); static boolean isSupported(String s); static SortedMap<String, Charset> availableCharsets(); String name(); String displayName(Object... l); Set<String> aliases(); boolean canEncode(); CharsetEncoder newEncoder(); CharsetDecoder newDecoder(); ByteBuffer encode(Object s); CharBuffer decode(ByteBuffer b); }
final class StandardCharsets { Charset US_ASCII, ISO_8859_1, UTF_8, UTF_16, UTF_16BE, UTF_16LE; }
class CharsetEncoder { Charset charset(); boolean canEncode(Object c); float maxBytesPerChar(); ByteBuffer encode(CharBuffer c); CharsetEncoder reset(); CharsetEncoder onMalformedInput(Object a); CharsetEncoder onUnmappableCharacter(Object a); CharsetEncoder replaceWith(byte[] b); }
class CharsetDecoder { Charset charset(); float maxCharsPerByte(); CharBuffer decode(ByteBuffer b); CharsetDecoder reset(); CharsetDecoder onMalformedInput(Object a); CharsetDecoder onUnmappableCharacter(Object a); CharsetDecoder replaceWith(String s); }
class CharacterCodingException extends IOException {} class UnsupportedCharsetException extends IllegalArgumentException {} class IllegalCharsetNameException extends IllegalArgumentException {}
