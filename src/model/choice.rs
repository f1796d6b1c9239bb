//! The names by which settings are chosen.

/// A setting with a few named values. A name is the same in a flag, a JSON field and Python.
pub trait Choice: Copy + 'static {
    /// Every value.
    const ALL: &'static [Self];

    /// The value's name, in lower case.
    fn name(self) -> &'static str;

    /// The value with this name, in any letter case.
    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|value| name.eq_ignore_ascii_case(value.name()))
    }

    /// All names as a phrase for a message, such as `"both", "cw" or "ccw"`.
    fn listed() -> String {
        let names: Vec<String> =
            Self::ALL.iter().map(|value| format!("\"{}\"", value.name())).collect();
        match names.split_last() {
            Some((last, others)) if !others.is_empty() => {
                format!("{} or {last}", others.join(", "))
            }
            _ => names.concat(),
        }
    }
}
