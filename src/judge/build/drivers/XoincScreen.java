import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tries many edits of a program in one machine. Its arguments are the main class and that class's
 * arguments. `repair/screen.rs` describes its input and its log.
 */
public final class XoincScreen {
  /** The edit that is switched on. The program reads it. */
  public static int edit = -1;

  private static final long LEAST_STEPS = 300_000;
  private static final long TIMES_THE_ORIGINAL = 20;
  private static final BitSet REACHED = new BitSet();
  private static final Map<String, byte[]> CLASSES = new HashMap<>();

  private static int site = -1;
  private static long steps;
  private static long mostSteps = Long.MAX_VALUE;
  private static volatile boolean hasCrashed;

  private XoincScreen() {}

  /** Whether the edit that is switched on is at this site. */
  public static boolean at(int here) {
    if (edit < 0) {
      REACHED.set(here);
    }
    return step() && here == site;
  }

  /** Stops a run that does not end. */
  public static boolean step() {
    if (++steps > mostSteps) {
      exit(1);
    }
    return true;
  }

  /** Stands in for System.exit. */
  public static void exit(int code) {
    hasCrashed |= code != 0;
    throw new Exit();
  }

  /** Logs each edit that gives every right answer. */
  public static void main(String[] program) throws IOException, InterruptedException {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    String[] heading = input.readLine().split(" ");
    final int small = Integer.parseInt(heading[1]);
    List<List<String>> answers = new ArrayList<>();
    List<Integer> order = new ArrayList<>();
    for (int stack = 0; stack < Integer.parseInt(heading[0]); stack++) {
      answers.add(Arrays.asList(input.readLine().split("\\|")));
      order.add(stack);
    }
    final PrintStream log = System.err;
    output(program, Integer.parseInt(heading[2]));
    BitSet reached = (BitSet) REACHED.clone();
    output(program, small - 1);
    long fewSteps = LEAST_STEPS + TIMES_THE_ORIGINAL * steps;

    for (String line = input.readLine(); line != null; line = input.readLine()) {
      edit = Integer.parseInt(line.split(" ")[0]);
      site = Integer.parseInt(line.split(" ")[1]);
      log.println("try " + edit);
      boolean passes = reached.get(site);
      for (int place = 0; passes && place < order.size(); place++) {
        int stack = order.get(place);
        mostSteps = stack < small ? fewSteps : Long.MAX_VALUE;
        passes = answers.get(stack).contains(output(program, stack));
        if (!passes && stack < small) {
          order.add(0, order.remove(place));
        }
      }
      if (passes) {
        log.println("pass " + edit);
      }
    }
    log.println("done");
    Runtime.getRuntime().halt(0);
  }

  /** Runs the program with new classes, so that no static field is kept. Null if it crashed. */
  private static String output(String[] program, int stack)
      throws IOException, InterruptedException {
    List<File> answerFiles = Arrays.asList(new File("answer.txt"), new File("xoinc.out"));
    for (File file : answerFiles) {
      file.delete();
    }
    byte[] input = Files.readAllBytes(Paths.get("../" + stack + ".in"));
    new File("xoinc.in").delete();
    Files.write(Paths.get("xoinc.in"), input);
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setIn(new ByteArrayInputStream(input));
    System.setOut(new PrintStream(printed));
    System.setErr(new PrintStream(new ByteArrayOutputStream()));
    steps = 0;
    hasCrashed = false;

    Threads threads = new Threads();
    Thread[] running = {new Thread(threads, () -> callMain(program), "main", 64 << 20)};
    running[0].start();
    do {
      running[0].join();
    } while (threads.enumerate(running) > 0);

    byte[] answer = printed.toByteArray();
    for (File file : answerFiles) {
      answer = file.length() > 0 ? Files.readAllBytes(file.toPath()) : answer;
    }
    return hasCrashed ? null : String.join(" ", new String(answer).trim().split("\\s+"));
  }

  private static void callMain(String[] program) {
    try {
      Method main = new Loader().loadClass(program[0]).getDeclaredMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) Arrays.copyOfRange(program, 1, program.length));
    } catch (InvocationTargetException wrapper) {
      hasCrashed |= !(wrapper.getCause() instanceof Exit);
    } catch (ReflectiveOperationException missing) {
      hasCrashed = true;
    }
  }

  private static final class Exit extends Error {
    private static final long serialVersionUID = 1;
  }

  /** The threads of one run. */
  private static final class Threads extends ThreadGroup {
    Threads() {
      super("program");
    }

    @Override
    public void uncaughtException(Thread thread, Throwable cause) {
      hasCrashed |= !(cause instanceof Exit);
    }
  }

  /** Defines each of the program's classes again, and shares this one. */
  private static final class Loader extends ClassLoader {
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      byte[] bytes = name.equals("XoincScreen") ? null : bytesOf(name);
      if (bytes == null) {
        return super.loadClass(name, resolve);
      }
      Class<?> known = findLoadedClass(name);
      return known != null ? known : defineClass(name, bytes, 0, bytes.length);
    }

    private static byte[] bytesOf(String name) throws ClassNotFoundException {
      if (!CLASSES.containsKey(name)) {
        File file = new File("../classes/" + name + ".class");
        try {
          CLASSES.put(name, file.isFile() ? Files.readAllBytes(file.toPath()) : null);
        } catch (IOException cause) {
          throw new ClassNotFoundException(name, cause);
        }
      }
      return CLASSES.get(name);
    }
  }
}
