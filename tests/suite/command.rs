//! Runs the command in a directory of its own, with a cache of its own.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_gridturn");

pub fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub struct Finished {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(&name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Every file under a directory, hidden ones too.
    pub fn tree(&self, name: impl AsRef<Path>) -> BTreeMap<String, Vec<u8>> {
        let root = self.path(name);
        let mut tree = BTreeMap::new();
        for entry in walkdir::WalkDir::new(&root).into_iter().flatten() {
            if entry.file_type().is_file() {
                let name = entry.path().strip_prefix(&root).unwrap().to_string_lossy();
                tree.insert(name.replace('\\', "/"), fs::read(entry.path()).unwrap());
            }
        }
        tree
    }

    fn prepare(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("XDG_CACHE_HOME", self.path(".cache"));
        for name in ["GRIDTURN_TABLE", "NO_COLOR", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        command
    }

    /// `gridturn` with these space-separated arguments, not yet started.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.prepare(PROGRAM);
        command.args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str, stdin: impl AsRef<[u8]>) -> Finished {
        finish(self.command(arguments), stdin.as_ref())
    }

    /// Runs a line of bash, with `gridturn` on the path.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Finished {
        let mut command = self.prepare("bash");
        let path = format!(
            "{}:{}",
            Path::new(PROGRAM).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        command.env("PATH", path).args(["-c", script]);
        finish(command, b"")
    }
}

fn finish(command: Command, stdin: &[u8]) -> Finished {
    let output = assert_cmd::Command::from_std(command).write_stdin(stdin).output().unwrap();
    Finished {
        code: output.status.code(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

impl Finished {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "expected {text:?} in {:?}", self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert_eq!(self.stdout, text, "{}", self.stderr);
        self
    }

    pub fn records(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
