//! What a game ID says before its colon: `W[xH]`, and for Twiddle `nN`, `r`, `o` and `mK`.

use super::excerpt::Excerpt;
use super::game::CollectionGame;
use crate::model::{Error, Puzzle, Rules, Size, StatedRules};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Parameters {
    pub size: Size,
    pub block: Option<u16>,
    pub is_orientable: bool,
    /// Whether there is any parameter that Fifteen lacks.
    pub are_twiddles: bool,
}

impl Parameters {
    pub fn parse(excerpt: Excerpt) -> Result<Self, Error> {
        Self::parse_letters(excerpt).ok_or_else(|| {
            excerpt.malformed(format!(
                "{} is not the start of a Twiddle game ID such as 3x3n2:4,1,3,5,2,6,7,8,9",
                excerpt.quoted()
            ))
        })
    }

    fn parse_letters(excerpt: Excerpt) -> Option<Self> {
        let (digits, mut rest) = excerpt.split_digits();
        let width = digits.text.parse().ok()?;
        let mut parameters = Self { size: Size::new(width, width), ..Self::default() };
        while let Some((letter, after_letter)) = rest.split_letter() {
            let (digits, after_digits) = after_letter.split_digits();
            let has_number = !digits.text.is_empty();
            match letter {
                'x' => parameters.size.rows = digits.text.parse().ok()?,
                'n' => parameters.block = Some(digits.text.parse().ok()?),
                'o' if !has_number => parameters.is_orientable = true,
                // These two only say how the game made the board.
                'r' if !has_number => {}
                'm' if has_number => {}
                _ => return None,
            }
            parameters.are_twiddles |= letter != 'x';
            rest = after_digits;
        }
        Some(parameters)
    }

    /// The rules of `game` with these parameters. What they leave open comes from `stated`.
    pub fn rules(&self, game: CollectionGame, stated: StatedRules) -> Rules {
        let puzzle = match game {
            CollectionGame::Twiddle => Puzzle::Rotation,
            CollectionGame::Fifteen => Puzzle::Sliding,
        };
        let own = StatedRules { puzzle: Some(puzzle), block: self.block, ..StatedRules::default() };
        own.or(stated).resolve()
    }
}
