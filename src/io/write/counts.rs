//! The answers of BNUOJ 1071: a line with the fewest turns, and not the turns themselves.

use super::output::Output;
use super::snippet::Snippet;
use crate::solver::counts::IMPOSSIBLE;

/// What stands before the count.
pub(crate) const COUNT_PREFIX: &str = "Number Of Move(s) Needed: ";

/// A line is copied as this many bytes, whatever its length.
const LINE: usize = 32;
/// Lines are written a block at a time, so that one request for room serves them all.
const BLOCK: usize = 64;

/// The line of every count in a run, and the line's length.
struct CountLines {
    texts: [[u8; LINE]; 256],
    lens: [u8; 256],
}

static LINES: CountLines = {
    let mut lines = CountLines { texts: [[0; LINE]; 256], lens: [0; 256] };
    let mut count = 0;
    while count < 256 {
        let ending = match count as u8 {
            IMPOSSIBLE => Snippet::new("-1\n"),
            _ => Snippet::EMPTY.then_number(count).then("\n"),
        };
        let (prefix, rest) = lines.texts[count].split_at_mut(COUNT_PREFIX.len());
        prefix.copy_from_slice(COUNT_PREFIX.as_bytes());
        rest.split_at_mut(ending.text().len()).0.copy_from_slice(ending.text());
        lines.lens[count] = (COUNT_PREFIX.len() + ending.text().len()) as u8;
        count += 1;
    }
    lines
};

/// Writes the fewest turns, or that there is no solution.
#[inline]
pub(super) fn write_count(out: &mut Output, turns: Option<u64>) {
    out.text(COUNT_PREFIX);
    match turns {
        Some(turns) => out.number(turns),
        None => out.text("-1"),
    }
    out.text("\n");
}

/// Writes a line for each count, as [`write_count`] would.
#[inline]
pub(super) fn write_counts(out: &mut Output, counts: &[u8]) {
    for block in counts.chunks(BLOCK) {
        let room = out.room::<{ BLOCK * LINE }>();
        let mut len = 0;
        for &count in block {
            assert!(len <= room.len() - LINE);
            room[len..][..LINE].copy_from_slice(&LINES.texts[usize::from(count)]);
            len += usize::from(LINES.lens[usize::from(count)]);
        }
        out.wrote(len);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::io::write::BufferedSink;

    #[test]
    fn a_run_is_written_as_its_counts_are_one_by_one() {
        let counts: Vec<u8> = (0..=u8::MAX).cycle().take(10_000).collect();
        let mut together = BufferedSink::new(Vec::new());
        together.write(|out| write_counts(out, &counts)).unwrap();
        let mut singly = BufferedSink::new(Vec::new());
        for count in counts {
            let turns = (count != IMPOSSIBLE).then_some(count.into());
            singly.write(|out| write_count(out, turns)).unwrap();
        }
        assert!(together.destination == singly.destination);
    }
}
