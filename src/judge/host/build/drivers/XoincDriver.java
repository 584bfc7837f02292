import java.io.FileWriter;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.io.Writer;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Calls a solution as LeetCode does. Its arguments are the names of a class and a method. */
final class XoincDriver {
  private XoincDriver() {}

  /** Calls it for each stack. The results go to a file, so that it may print what it likes. */
  public static void main(String[] names) throws Throwable {
    Class<?> owner = Class.forName(names[0]);
    Method method = methodOf(owner, names[1]);

    StreamTokenizer numbers = new StreamTokenizer(new InputStreamReader(System.in));
    if (System.getenv("XOINC_COUNTS_GAMES") != null) {
      numbers.nextToken();
    }
    try (Writer output = new FileWriter(System.getenv("OUTPUT_PATH"))) {
      while (numbers.nextToken() != StreamTokenizer.TT_EOF) {
        int[] coins = new int[(int) numbers.nval];
        for (int index = 0; index < coins.length; index++) {
          numbers.nextToken();
          coins[index] = (int) numbers.nval;
        }
        Object solution = Modifier.isStatic(method.getModifiers()) ? null : instanceOf(owner);
        output.write(String.valueOf(method.invoke(solution, argumentFor(method, coins))));
        output.write('\n');
        output.flush();
      }
    } catch (InvocationTargetException wrapper) {
      throw wrapper.getCause();
    }
  }

  /** The method of that name that takes the coins. It takes an array if any does. */
  private static Method methodOf(Class<?> owner, String name) throws NoSuchMethodException {
    for (Class<?> type : new Class<?>[] {int[].class, long[].class, List.class, ArrayList.class}) {
      for (Method method : owner.getDeclaredMethods()) {
        Class<?>[] types = method.getParameterTypes();
        if (method.getName().equals(name) && types.length == 1 && types[0] == type) {
          method.setAccessible(true);
          return method;
        }
      }
    }
    throw new NoSuchMethodException(name + "(int[])");
  }

  /** An inner class needs an object of the class around it. */
  private static Object instanceOf(Class<?> type) throws ReflectiveOperationException {
    Class<?> outer = type.getEnclosingClass();
    boolean isInner = outer != null && !Modifier.isStatic(type.getModifiers());
    Constructor<?> constructor =
        isInner ? type.getDeclaredConstructor(outer) : type.getDeclaredConstructor();
    constructor.setAccessible(true);
    return isInner ? constructor.newInstance(instanceOf(outer)) : constructor.newInstance();
  }

  private static Object argumentFor(Method method, int[] coins) {
    String type = method.getGenericParameterTypes()[0].getTypeName();
    if (type.equals("int[]")) {
      return coins;
    }
    if (type.equals("long[]")) {
      return Arrays.stream(coins).asLongStream().toArray();
    }
    boolean holdsLongs = type.contains("Long");
    List<Object> list = new ArrayList<>();
    for (int coin : coins) {
      list.add(holdsLongs ? (Object) (long) coin : (Object) coin);
    }
    return list;
  }
}
