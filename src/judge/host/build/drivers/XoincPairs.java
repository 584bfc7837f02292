import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Runs many (edit, stack) pairs in one machine. Its arguments are the main class and that class's
 * arguments, and `host/run/pairs.rs` describes what it reads and writes.
 */
public final class XoincPairs {
  private static final int MOST_SWITCHES = 1 << 12;
  private static final int BYTES_KEPT = 512;
  private static final long STACK_BYTES = 64 << 20;
  private static final String[] ANSWER_FILES = {"xoinc.out", "answer.txt"};
  private static final Map<String, byte[]> CLASSES = new HashMap<>();

  /** For each switch, the copy that is chosen. The program's own text is copy 0. */
  private static int[] chosen;

  private static long stepsLeft;
  private static ByteArrayOutputStream printed;
  private static volatile String output;
  private static volatile String ending;
  private static volatile long nanoseconds;

  private XoincPairs() {}

  /** Which copy to run at a switch. */
  public static int at(int place) {
    step();
    return chosen[place];
  }

  /** Stops a run that does not end. */
  public static boolean step() {
    if (--stepsLeft < 0) {
      ending = "stopped";
      throw new Exit();
    }
    return true;
  }

  /** Stands in for System.exit, in an ordinary run too. */
  public static void exit(int code) {
    if (chosen == null) {
      System.exit(code);
    } else if (output == null) {
      // A real exit runs no `finally` block, so what those write must not count.
      output = answerSoFar();
      ending = code == 0 ? ending : "crashed";
    }
    throw new Exit();
  }

  /** Runs the pairs of the file each time that a line arrives. */
  public static void main(String[] program) throws IOException, InterruptedException {
    final InputStream requests = System.in;
    final PrintStream replies = System.err;
    while (requests.read() >= 0) {
      replies.println("xoinc-ready");
      InputStream file = new BufferedInputStream(new FileInputStream(System.getenv("XOINC_PAIRS")));
      try (DataInputStream pairs = new DataInputStream(file)) {
        for (long steps = number(pairs); steps >= 0; steps = number(pairs)) {
          byte[] edit = new byte[(int) number(pairs)];
          byte[] stack = new byte[(int) number(pairs)];
          pairs.readFully(edit);
          pairs.readFully(stack);
          choose(new ByteArrayInputStream(edit));
          stepsLeft = steps > 0 ? steps : Long.MAX_VALUE;
          run(program, stack);
          replies.println(
              String.join(" ", "xoinc-ran", ending, Long.toString(nanoseconds / 1000), output));
        }
      }
    }
  }

  /** Reads digits and the mark after them. Returns -1 at the end. */
  private static long number(InputStream text) throws IOException {
    long number = -1;
    for (int mark = text.read(); mark >= '0' && mark <= '9'; mark = text.read()) {
      number = 10 * Math.max(number, 0) + mark - '0';
    }
    return number;
  }

  private static void choose(InputStream edit) throws IOException {
    chosen = new int[MOST_SWITCHES];
    for (long place = number(edit); place >= 0; place = number(edit)) {
      chosen[(int) place] = (int) number(edit);
    }
  }

  /** Runs the program with new classes, so that no static field is kept. */
  private static void run(String[] program, byte[] stack) throws IOException, InterruptedException {
    for (String name : ANSWER_FILES) {
      new File(name).delete();
    }
    new File("xoinc.in").delete();
    try (OutputStream file = new FileOutputStream("xoinc.in")) {
      file.write(stack);
    }
    printed = new ByteArrayOutputStream();
    output = null;
    System.setIn(new ByteArrayInputStream(stack));
    System.setOut(new PrintStream(printed));
    System.setErr(new PrintStream(OutputStream.nullOutputStream()));
    ending = "finished";

    Threads threads = new Threads(program);
    Thread[] running = {new Thread(threads, threads, "main", STACK_BYTES)};
    running[0].start();
    do {
      running[0].join();
    } while (threads.enumerate(running) > 0);
    output = output == null ? answerSoFar() : output;
  }

  /** The end of what the program has written, on one line. */
  private static String answerSoFar() {
    byte[] answer = printed.toByteArray();
    for (String name : ANSWER_FILES) {
      try {
        answer = new File(name).length() > 0 ? contents(new File(name)) : answer;
      } catch (IOException unreadable) {
        ending = "crashed";
      }
    }
    int start = Math.max(0, answer.length - BYTES_KEPT);
    String end = new String(answer, start, answer.length - start);
    return (start > 0 ? "... " : "").concat(end.replace('\n', ' ').replace('\r', ' '));
  }

  private static byte[] contents(File file) throws IOException {
    try (InputStream stream = new FileInputStream(file)) {
      return stream.readAllBytes();
    }
  }

  private static final class Exit extends Error {
    private static final long serialVersionUID = 1;
  }

  /** The threads of one run, and the work of the first. */
  private static final class Threads extends ThreadGroup implements Runnable {
    private final String[] program;

    Threads(String[] program) {
      super("program");
      this.program = program;
    }

    @Override
    public void run() {
      try {
        Method main = new Loader().loadClass(program[0]).getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        main.invoke(null, (Object) Arrays.copyOfRange(program, 1, program.length));
      } catch (InvocationTargetException wrapper) {
        uncaughtException(null, wrapper.getCause());
      } catch (ReflectiveOperationException missing) {
        uncaughtException(null, missing);
      } finally {
        nanoseconds = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      }
    }

    @Override
    public void uncaughtException(Thread thread, Throwable cause) {
      if (!(cause instanceof Exit)) {
        ending = "crashed";
      }
    }
  }

  /** Defines each of the program's classes again, and shares this one. */
  private static final class Loader extends ClassLoader {
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      byte[] bytes = name.equals("XoincPairs") ? null : bytesOf(name);
      if (bytes == null) {
        return super.loadClass(name, resolve);
      }
      Class<?> known = findLoadedClass(name);
      return known != null ? known : defineClass(name, bytes, 0, bytes.length);
    }

    private static byte[] bytesOf(String name) throws ClassNotFoundException {
      if (!CLASSES.containsKey(name)) {
        File file = new File("../classes", name.concat(".class"));
        try {
          CLASSES.put(name, file.isFile() ? contents(file) : null);
        } catch (IOException cause) {
          throw new ClassNotFoundException(name, cause);
        }
      }
      return CLASSES.get(name);
    }
  }
}
