import java.io.FileWriter;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.io.Writer;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Calls a solution as LeetCode does. Its arguments are the names of a class and a method. */
final class XoincDriver {
  private XoincDriver() {}

  /** Calls it for each stack. The results go to a file, so that it may print what it likes. */
  public static void main(String[] names) throws Throwable {
    Class<?> owner = Class.forName(names[0]);
    Constructor<?> constructor = owner.getDeclaredConstructor();
    Method method = owner.getDeclaredMethod(names[1], int[].class);
    constructor.setAccessible(true);
    method.setAccessible(true);

    StreamTokenizer numbers = new StreamTokenizer(new InputStreamReader(System.in));
    try (Writer output = new FileWriter(System.getenv("OUTPUT_PATH"))) {
      while (numbers.nextToken() != StreamTokenizer.TT_EOF) {
        int[] coins = new int[(int) numbers.nval];
        for (int index = 0; index < coins.length; index++) {
          numbers.nextToken();
          coins[index] = (int) numbers.nval;
        }
        output.write(String.valueOf(method.invoke(constructor.newInstance(), (Object) coins)));
        output.write('\n');
        output.flush();
      }
    } catch (InvocationTargetException wrapper) {
      throw wrapper.getCause();
    }
  }
}
