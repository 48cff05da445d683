//! Conversions to shakmaty.
