//! Enums that number their variants from 0, so that they index arrays without a bounds check.

macro_rules! indexed_enum {
    ($(#[$doc:meta])* $name:ident: $count:literal = $($variant:ident)+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        #[allow(missing_docs)]
        pub enum $name {
            $($variant),+
        }

        impl $name {
            /// Every value, in the order of [`Self::index`].
            pub const ALL: [Self; $count] = [$(Self::$variant),+];

            /// The value's place in [`Self::ALL`].
            #[inline(always)]
            pub const fn index(self) -> usize {
                self as usize
            }

            /// The value at this place in [`Self::ALL`].
            #[inline(always)]
            #[allow(non_upper_case_globals)]
            pub const fn from_index(index: usize) -> Option<Self> {
                // The compiler reduces this match to a range check, where a table would cost a load.
                $(const $variant: usize = $name::$variant as usize;)+
                match index {
                    $($variant => Some(Self::$variant),)+
                    _ => None,
                }
            }

            #[inline(always)]
            pub(crate) const fn wrapping(index: usize) -> Self {
                match Self::from_index(index % $count) {
                    Some(value) => value,
                    None => unreachable!(),
                }
            }
        }

        impl<T> std::ops::Index<$name> for [T; $count] {
            type Output = T;

            #[inline(always)]
            fn index(&self, key: $name) -> &T {
                &self[key as usize]
            }
        }

        impl<T> std::ops::IndexMut<$name> for [T; $count] {
            #[inline(always)]
            fn index_mut(&mut self, key: $name) -> &mut T {
                &mut self[key as usize]
            }
        }
    };
}

pub(crate) use indexed_enum;
