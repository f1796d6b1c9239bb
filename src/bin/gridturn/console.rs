//! Messages, standard output and exit codes.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::{LazyLock, Mutex, OnceLock};

use gridturn::io::{Warning, WarningKind};
use gridturn::{AtomicFile, Choice, ErrorKind, Hint, Rule, printable};
use same_file::Handle;

use crate::progress;

/// Why a command did not do all it was asked.
pub enum Failure {
    Usage(String),
    Error(String),
    /// The errors have been told already.
    Reported,
}

pub type Outcome = Result<(), Failure>;

impl From<gridturn::Error> for Failure {
    fn from(error: gridturn::Error) -> Self {
        Self::Error(explain(&error))
    }
}

impl Failure {
    /// A library error that is the fault of the command line.
    pub fn usage(error: gridturn::Error) -> Self {
        Self::Usage(explain(&error))
    }

    pub fn report(self) -> ExitCode {
        if let Self::Usage(message) | Self::Error(message) = &self {
            say(&format!("error: {message}"));
        }
        ExitCode::from(if matches!(self, Self::Usage(_)) { 2 } else { 1 })
    }

    pub fn writing(path: &Path, why: &io::Error) -> Self {
        Self::Error(format!("{}: cannot write: {why}", shown(path)))
    }
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn say(line: &str) {
    progress::suspend(|| drop(io::stderr().write_all(format!("{line}\n").as_bytes())));
}

/// Warns of what is doubtful in an input, once for each cause in a run.
pub fn warn_of_input(warnings: Vec<Warning>) {
    static TOLD: LazyLock<Mutex<HashSet<(WarningKind, String)>>> = LazyLock::new(Mutex::default);
    for warning in warnings {
        let cause = (warning.kind, warning.key.clone());
        if TOLD.lock().is_ok_and(|mut told| told.insert(cause)) {
            warn(&with_cure(&warning, warning.hint));
        }
    }
}

pub fn warn(text: &str) {
    say(&format!("warning: {text}"));
}

/// A path, for a message.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}

static NAMED_TABLE: OnceLock<String> = OnceLock::new();

/// Notes the table file that the command line names, for the advice in an error about it.
pub fn note_named_table(file: &Path) {
    NAMED_TABLE.get_or_init(|| shown(file));
}

/// An error in words, with its hint as the flag that would cure it.
pub fn explain(error: &gridturn::Error) -> String {
    match error.kind() {
        ErrorKind::Table => {
            let file = NAMED_TABLE.get().map_or(String::new(), |file| format!(" --table {file}"));
            format!("{error}; rebuild it with `gridturn table build{file}`")
        }
        _ => with_cure(error, error.hint()),
    }
}

/// `text`, and then the flag that would cure what it tells of.
pub fn with_cure(text: impl Display, hint: Option<Hint>) -> String {
    match hint.and_then(cure) {
        Some(cure) => format!("{text}; {cure}"),
        None => text.to_string(),
    }
}

/// Warns that a rule's flag had no effect on any instance of the run.
pub fn warn_of_idle_rule(rule: Rule, hint: Option<Hint>) {
    let flag = rule.name().replace('_', "-");
    let why = match rule {
        Rule::Puzzle => "every instance names another puzzle itself",
        Rule::Direction | Rule::Block => "no instance was read as rotation",
        Rule::MaxMoves => "no instance is played for combos",
        _ => "no instance was read as beads",
    };
    warn(&with_cure(format!("--{flag} had no effect: {why}"), hint));
}

/// A hint, in the command's own terms.
pub fn cure(hint: Hint) -> Option<String> {
    Some(match hint {
        Hint::NameFormat => "name the format with --input-format".into(),
        Hint::NameSize => "name the size with --size ROWSxCOLS".into(),
        Hint::NameTarget => "for start boards with no target, pass --target sorted".into(),
        Hint::PlayForCombos => "for the most combos from a lone board, pass --goal combos".into(),
        Hint::NamePuzzle(puzzle) => format!("if that is meant, pass --puzzle {}", puzzle.name()),
        Hint::ReplaceOrResume => {
            "pass --force to replace it, or --resume to keep it if it is up to date".into()
        }
        _ => return None,
    })
}

/// Fails if writing `output` would destroy one of `inputs`, under whatever name. `-` is standard
/// input or output.
pub fn protect_inputs<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Outcome {
    // Opening a pipe to compare it could block, and only a regular file can be written over.
    let open = |path: &Path, standard: fn() -> io::Result<Handle>| {
        let handle = match path.to_str() {
            Some("-") => standard().ok()?,
            _ => path.is_file().then(|| Handle::from_path(path))?.ok()?,
        };
        handle.as_file().metadata().ok()?.is_file().then_some(handle)
    };
    let Some(written) = open(output, Handle::stdout) else { return Ok(()) };
    for input in inputs {
        if open(input, Handle::stdin).is_some_and(|read| read == written) {
            let output = match output.to_str() {
                Some("-") => format!("standard output, {},", shown(input)),
                _ => shown(output),
            };
            return Err(Failure::Usage(format!("{output} is also an input, and would be lost")));
        }
    }
    Ok(())
}

/// Writes to standard output. A reader that has left is no error.
pub fn print(write: impl FnOnce(&mut BufWriter<io::StdoutLock>) -> io::Result<()>) -> Outcome {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(why) if why.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::writing(Path::new("standard output"), &why))
        }
        _ => Ok(()),
    }
}

pub fn save(path: &Path, text: &str) -> Outcome {
    let write = || {
        let mut file = AtomicFile::create(path)?;
        file.write_all(text.as_bytes())?;
        file.commit()
    };
    write().map_err(|why| Failure::writing(path, &why))
}

/// "1 file", "2 files".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
