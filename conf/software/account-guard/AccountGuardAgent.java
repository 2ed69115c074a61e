import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Set;

/**
 * Makes every TCP server in a JVM accept connections through AccountGuard. The agent's argument is the allowed uids,
 * separated by commas. If the JDK's classes are not as expected, it throws, and the JVM does not start.
 */
public final class AccountGuardAgent {
  private static final String NET = "sun/nio/ch/Net";
  private static final String GUARD = "sun/nio/ch/AccountGuard";
  private static final String[] CALLERS = {
    "sun/nio/ch/NioSocketImpl", "sun/nio/ch/ServerSocketChannelImpl", "sun/nio/ch/UnixAsynchronousServerSocketChannelImpl"
  };
  private static final int POOL_COUNT_OFFSET = 8;
  // Tags of the constant pool, from section 4.4 of the JVM specification.
  private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, STRING = 8, METHOD = 10;
  private static final int METHOD_HANDLE = 15, METHOD_TYPE = 16;

  public static void premain(String allowedUids, Instrumentation instrumentation) throws Exception {
    // Appending the guard to the boot class path would disable the archive of shared classes.
    var opens = Map.of("sun.nio.ch", Set.of(AccountGuardAgent.class.getModule()));
    instrumentation.redefineModule(Object.class.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
    Class<?> guard = MethodHandles.privateLookupIn(loadClass(NET), MethodHandles.lookup()).defineClass(readClass(GUARD));
    var field = guard.getDeclaredField("allowedUids");
    field.setAccessible(true);
    field.set(null, Set.of(allowedUids.split(",")));

    var definitions = new ClassDefinition[CALLERS.length];
    for (int index = 0; index < CALLERS.length; index++) {
      definitions[index] = new ClassDefinition(loadClass(CALLERS[index]), redirectAccept(readClass(CALLERS[index])));
    }
    instrumentation.redefineClasses(definitions);
  }

  /** Returns the class file with its constant for Net.accept changed to AccountGuard.accept. The code is unchanged. */
  private static byte[] redirectAccept(byte[] classFile) throws IOException {
    ByteBuffer buffer = ByteBuffer.wrap(classFile);
    int[] offsets = indexConstants(buffer);
    int count = offsets.length - 1;
    int redirectedCount = 0;
    for (int index = 1; index < count; index++) {
      int offset = offsets[index];
      if (offset == 0 || buffer.get(offset) != METHOD) continue;
      if (readName(buffer, offsets, offset + 1).equals(NET) && readName(buffer, offsets, offset + 3).equals("accept")) {
        buffer.putChar(offset + 1, (char) (count + 1));
        redirectedCount++;
      }
    }
    if (redirectedCount == 0) throw new IllegalStateException("This JDK does not accept connections through Net.accept.");

    buffer.putChar(POOL_COUNT_OFFSET, (char) (count + 2));
    var bytes = new ByteArrayOutputStream();
    var output = new DataOutputStream(bytes);
    output.write(classFile, 0, offsets[count]);
    output.writeByte(UTF8);
    output.writeUTF(GUARD);
    output.writeByte(CLASS);
    output.writeShort(count);
    output.write(classFile, offsets[count], classFile.length - offsets[count]);
    return bytes.toByteArray();
  }

  /** The offset of each constant, or 0 for an unused index, followed by the offset of the pool's end. */
  private static int[] indexConstants(ByteBuffer buffer) {
    int count = buffer.getChar(POOL_COUNT_OFFSET);
    int[] offsets = new int[count + 1];
    int offset = POOL_COUNT_OFFSET + 2;
    for (int index = 1; index < count; index++) {
      offsets[index] = offset;
      int tag = buffer.get(offset);
      if (tag == LONG || tag == DOUBLE) index++;
      offset += switch (tag) {
        case UTF8 -> 3 + buffer.getChar(offset + 1);
        case CLASS, STRING, METHOD_TYPE -> 3;
        case METHOD_HANDLE -> 4;
        case LONG, DOUBLE -> 9;
        default -> 5;
      };
    }
    offsets[count] = offset;
    return offsets;
  }

  /** The name of the Class or NameAndType constant whose index is at `referenceOffset`. */
  private static String readName(ByteBuffer buffer, int[] offsets, int referenceOffset) throws IOException {
    int start = offsets[buffer.getChar(offsets[buffer.getChar(referenceOffset)] + 1)] + 1;
    return new DataInputStream(new ByteArrayInputStream(buffer.array(), start, buffer.capacity() - start)).readUTF();
  }

  private static Class<?> loadClass(String name) throws ClassNotFoundException {
    return Class.forName(name.replace('/', '.'), false, null);
  }

  private static byte[] readClass(String name) throws IOException {
    try (InputStream input = ClassLoader.getSystemResourceAsStream(name.concat(".class"))) {
      return input.readAllBytes();
    }
  }
}
