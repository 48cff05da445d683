//! The options, declared once. The typed struct, the UCI list and the table in the docs all come from here.

use std::{error::Error, fmt, path::PathBuf};

use crate::skill::{MAX_ELO, MAX_SKILL, MIN_ELO};

pub(crate) const CLEAR_HASH: &str = "Clear Hash";
pub(crate) const SAVE_HASH: &str = "Save Hash";
pub(crate) const LOAD_HASH: &str = "Load Hash";
/// How UCI writes a string with nothing in it.
pub(crate) const EMPTY: &str = "<empty>";

/// Which evaluation scores the positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluation {
    /// The neural network, which is far stronger.
    Network,
    /// The hand-built terms.
    Classical,
}

/// An option as a settings screen needs it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OptionInfo {
    /// The name in UCI.
    pub name: &'static str,
    /// What it does, in a sentence or two.
    pub description: &'static str,
    /// The values that it takes.
    pub kind: OptionKind,
}

/// The values that an option takes, and the one that it starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum OptionKind {
    /// On or off.
    #[non_exhaustive]
    Check { default: bool },
    /// A whole number.
    #[non_exhaustive]
    Spin { default: i64, min: i64, max: i64 },
    /// One of several words.
    #[non_exhaustive]
    Combo { default: &'static str, choices: &'static [&'static str] },
    /// Any text; at first empty.
    Text,
    /// An action.
    Button,
}

/// Why a setting was refused. The option keeps the value that it had.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionError(pub(crate) String);

macro_rules! options {
    ($($(#[doc = $doc:literal])+ $name:literal => $field:ident: $type:ty = $default:expr, $kind:ident $(($($detail:expr),+))?;)+) => {
        /// An engine's settings. Change them with [`crate::Engine::configure`].
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Options {
            $($(#[doc = $doc])+ pub $field: $type,)+
        }

        impl Default for Options {
            fn default() -> Self {
                Self { $($field: $default,)+ }
            }
        }

        /// Every option that [`crate::Engine::set_option`] knows.
        pub static OPTIONS: &[OptionInfo] = &[
            $(OptionInfo {
                name: $name,
                description: concat!($($doc),+).trim_ascii(),
                kind: options!(@$kind $default $($(, $detail)+)?),
            },)+
            OptionInfo { name: CLEAR_HASH, description: "Forgets all earlier searches.", kind: OptionKind::Button },
            OptionInfo {
                name: SAVE_HASH,
                description: "Saves the latest search to `Hash File`, also while it runs.",
                kind: OptionKind::Button,
            },
            OptionInfo {
                name: LOAD_HASH,
                description: "Loads `Hash File`, so that the next search of its position goes on at the saved depth.",
                kind: OptionKind::Button,
            },
        ];

        impl Options {
            fn field(&mut self, name: &str) -> Option<&mut dyn Value> {
                match name {
                    $($name => Some(&mut self.$field),)+
                    _ => None,
                }
            }
        }
    };
    (@check $default:expr) => { OptionKind::Check { default: $default } };
    (@spin $default:expr, $min:expr, $max:expr) => { OptionKind::Spin { default: $default as i64, min: $min as i64, max: $max as i64 } };
    (@combo $default:expr, $($choice:expr),+) => { OptionKind::Combo { default: [$($choice),+][0], choices: &[$($choice),+] } };
    (@text $default:expr) => { OptionKind::Text };
}

options! {
    /// The size of the hash (transposition) table in MB.
    "Hash" => hash_megabytes: u32 = 16, spin(1, 33_554_432);
    /// How many threads search.
    "Threads" => threads: u32 = 1, spin(1, 1024);
    /// How many of the threads check what the others skip. More than `Threads` counts as all of them.
    "Full depth threads" => full_depth_threads: u32 = 0, spin(0, 1024);
    /// How many of the best moves get a line and a score.
    "MultiPV" => lines: u32 = 1, spin(1, 500);
    /// Tells the host that it may let the engine think on the opponent's time.
    "Ponder" => ponder: bool = false, check;
    /// Milliseconds that each move loses on its way to the clock. In UCI, it is also taken off `movetime`.
    "Move Overhead" => move_overhead_ms: u32 = 10, spin(0, 10_000);
    /// Whether the network or the classical terms score positions.
    "Evaluation" => evaluation: Evaluation = Evaluation::Network, combo("network", "classical");
    /// A net to use in place of the built-in one.
    "EvalFile" => eval_file: PathBuf = PathBuf::new(), text;
    /// Plays from `Book File` while it has a move.
    "OwnBook" => own_book: bool = false, check;
    /// A Polyglot opening book.
    "Book File" => book_file: PathBuf = PathBuf::new(), text;
    /// The last move number for which the book is asked.
    "Book Depth" => book_depth: u32 = 255, spin(1, 255);
    /// Plays the book's heaviest move, rather than drawing one by weight.
    "Best Book Move" => best_book_move: bool = false, check;
    /// Folders of Syzygy tablebases, separated by `;`, or by `:` outside Windows.
    "SyzygyPath" => syzygy_path: String = String::new(), text;
    /// The least depth at which the largest tables are probed. Raise it for slow disks.
    "SyzygyProbeDepth" => syzygy_probe_depth: u32 = 1, spin(1, 100);
    /// The most pieces for which tables are probed.
    "SyzygyProbeLimit" => syzygy_probe_limit: u32 = 7, spin(0, 7);
    /// Counts a win that the fifty-move rule spoils as a draw.
    "Syzygy50MoveRule" => syzygy_fifty_move_rule: bool = true, check;
    /// Weakens play below the highest level, unless `UCI_LimitStrength` is on.
    "Skill Level" => skill_level: u32 = MAX_SKILL, spin(0, MAX_SKILL);
    /// Plays at the strength of `UCI_Elo`.
    "UCI_LimitStrength" => limit_strength: bool = false, check;
    /// The rating to play at when `UCI_LimitStrength` is on.
    "UCI_Elo" => elo: u32 = 1500, spin(MIN_ELO, MAX_ELO);
    /// Tells the engine that it analyses rather than plays, so that it searches where the book has a move.
    "UCI_AnalyseMode" => analyse_mode: bool = false, check;
    /// In UCI, reads FEN and writes castling as Chess960 does.
    "UCI_Chess960" => chess960: bool = false, check;
    /// In UCI, adds wins, draws and losses per thousand games to each score.
    "UCI_ShowWDL" => show_wdl: bool = false, check;
    /// In UCI, a file to which all input and output is appended.
    "Debug Log File" => debug_log_file: PathBuf = PathBuf::new(), text;
    /// The file for `Save Hash` and `Load Hash`.
    "Hash File" => hash_file: PathBuf = PathBuf::new(), text;
}

/// A field of [`Options`], whatever its type.
trait Value {
    /// Takes the value that `text` spells, if it spells one.
    fn read(&mut self, text: &str) -> Option<()>;

    fn number(&self) -> Option<u32> {
        None
    }
}

impl Value for u32 {
    fn read(&mut self, text: &str) -> Option<()> {
        text.parse().ok().map(|number| *self = number)
    }

    fn number(&self) -> Option<u32> {
        Some(*self)
    }
}

impl Value for bool {
    fn read(&mut self, text: &str) -> Option<()> {
        *self = match text.to_ascii_lowercase().as_str() {
            "true" | "on" | "1" => true,
            "false" | "off" | "0" => false,
            _ => return None,
        };
        Some(())
    }
}

impl Value for String {
    /// Windows puts quotes around a copied path.
    fn read(&mut self, text: &str) -> Option<()> {
        let unquoted = text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text);
        *self = if unquoted == EMPTY { "" } else { unquoted }.to_owned();
        Some(())
    }
}

impl Value for PathBuf {
    fn read(&mut self, text: &str) -> Option<()> {
        let mut path = String::new();
        path.read(text).map(|()| *self = path.into())
    }
}

impl Value for Evaluation {
    fn read(&mut self, text: &str) -> Option<()> {
        *self = match text.to_ascii_lowercase().as_str() {
            "network" => Self::Network,
            "classical" => Self::Classical,
            _ => return None,
        };
        Some(())
    }
}

impl OptionInfo {
    /// The option with this name, in any letter case and spacing.
    pub(crate) fn named(name: &str) -> Result<&'static Self, OptionError> {
        let plain = |name: &str| name.split_whitespace().collect::<String>().to_ascii_lowercase();
        let found = OPTIONS.iter().find(|option| plain(option.name) == plain(name));
        found.ok_or_else(|| OptionError(format!("there is no option '{name}'")))
    }

    fn refusal(&self, value: impl fmt::Display) -> OptionError {
        let wanted = match self.kind {
            OptionKind::Spin { min, max, .. } => format!("a whole number from {min} to {max}"),
            OptionKind::Combo { choices, .. } => choices.join(" or "),
            _ => "true or false".to_owned(),
        };
        OptionError(format!("{} must be {wanted}, not '{value}'", self.name))
    }
}

impl Options {
    pub(crate) fn read(&mut self, option: &OptionInfo, text: &str) -> Result<(), OptionError> {
        self.field(option.name).and_then(|field| field.read(text.trim())).ok_or_else(|| option.refusal(text))
    }

    pub(crate) fn check_ranges(&mut self) -> Result<(), OptionError> {
        for option in OPTIONS {
            if let OptionKind::Spin { min, max, .. } = option.kind
                && let Some(number) = self.field(option.name).and_then(|field| field.number())
                && !(min..=max).contains(&number.into())
            {
                return Err(option.refusal(number));
            }
        }
        Ok(())
    }
}

impl fmt::Display for OptionError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl Error for OptionError {}
