//! Programs that behave differently when many runs share one process.

use crate::languages::check;
use crate::programs::has;
use crate::sandbox::Sandbox;

/// With at most two coins, the first player takes them all.
const TINY: &str = "--rules stone-game-2 --max-coins 2 --tests 20";

const PYTHON_TOTAL: &str =
    "import atexit, os, sys\ntotal = sum(map(int, open(0).read().split()[1:]))\n";

fn java(body: &str) -> String {
    format!(
        "import java.io.*;\npublic class A {{ public static void main(String[] a) throws Exception {{\n\
         java.util.Scanner in = new java.util.Scanner(System.in);\n\
         int n = in.nextInt(), total = in.nextInt() + (n > 1 ? in.nextInt() : 0);\n{body}\n}} }}\n"
    )
}

#[test]
fn a_program_that_moves_to_its_own_folder_loses_no_file_there() {
    if has(&["python3"]) {
        let sandbox = Sandbox::new();
        let moving = "os.chdir(os.path.dirname(__file__))\nprint(total)\n";
        sandbox.write("a.py", format!("{PYTHON_TOTAL}{moving}"));
        sandbox.write("answer.txt", "mine");
        sandbox.run(&format!("check a.py {TINY}")).says(0, &["AC"]);
        assert_eq!((sandbox.read("answer.txt").as_str(), sandbox.files_in(".")), ("mine", 3));
    }
}

#[test]
fn python_writes_out_an_open_file_when_it_exits() {
    let exiting = "def main():\n  out = open('xoinc.out', 'w')\n  out.write(str(total))\n  \
                   sys.exit(0)\nmain()\n";
    if has(&["python3"]) {
        check("a.py", &format!("{PYTHON_TOTAL}{exiting}"), TINY).says(0, &["AC"]);
    }
}

#[test]
fn output_that_a_driver_misses_gives_no_false_hint() {
    if has(&["python3"]) {
        let source = format!("{PYTHON_TOTAL}atexit.register(print, 'total', total)\n");
        check("a.py", &source, TINY).says(1, &["The right number is in the output"]);
    }
}

#[test]
fn java_flushes_nothing_when_it_exits() {
    let body = "try (PrintWriter out = new PrintWriter(System.out)) {\n\
                out.println(total); if (total == 3) java.lang.System.exit(0); }";
    if has(&["javac"]) {
        check("A.java", &java(body), "--rules stone-game-2 --max-coins 2 --values 1..3")
            .says(1, &["WA", "it printed nothing"]);
        check("A.java", &java("System.exit(zero);"), TINY).says(1, &["CE", "System.exit(zero)"]);
    }
}
