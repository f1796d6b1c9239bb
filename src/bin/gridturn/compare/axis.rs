//! Logarithmic axes.

/// Ticks lie between ten to the minus and to the plus of this power.
const LARGEST_POWER: i32 = 12;
/// What a power of ten is multiplied by to give ticks for ratios, from fine to coarse.
const RATIO_STEPS: [&[f64]; 3] =
    [&[1.0, 1.2, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0], &[1.0, 2.0, 5.0], &[1.0]];
const MOST_RATIO_TICKS: usize = 14;

/// An axis that runs from its first tick to its last.
pub struct LogAxis {
    ticks: Vec<f64>,
}

impl LogAxis {
    /// An axis that covers `values`, with a tick at each power of ten.
    pub fn of_decades(values: &[f64]) -> Self {
        Self::covering(values, &[1.0])
    }

    /// An axis that covers `values`, with ticks as fine as there is room for.
    pub fn of_ratios(values: &[f64]) -> Self {
        let mut axes = RATIO_STEPS.iter().map(|steps| Self::covering(values, steps));
        let fitting = axes.find(|axis| axis.ticks.len() <= MOST_RATIO_TICKS);
        fitting.unwrap_or_else(|| Self::of_decades(values))
    }

    /// Ticks at `steps` times each power of ten: as few as cover `values`, but two at least.
    fn covering(values: &[f64], steps: &[f64]) -> Self {
        let mut ticks = Vec::new();
        for power in -LARGEST_POWER..=LARGEST_POWER {
            ticks.extend(steps.iter().map(|step| step * 10f64.powi(power)));
        }
        let least = values.iter().copied().fold(f64::MAX, f64::min);
        let most = values.iter().copied().fold(f64::MIN, f64::max);
        let first = ticks.iter().rposition(|&tick| tick <= least).unwrap_or(0);
        let last = ticks.iter().position(|&tick| tick >= most).unwrap_or(ticks.len() - 1);
        Self { ticks: ticks[first..=last.max(first + 1)].to_vec() }
    }

    pub fn ticks(&self) -> &[f64] {
        &self.ticks
    }

    /// How far along the axis `value` lies, from 0 to 1.
    pub fn fraction(&self, value: f64) -> f64 {
        let first = self.ticks[0];
        let last = self.ticks[self.ticks.len() - 1];
        (value / first).ln() / (last / first).ln()
    }
}
