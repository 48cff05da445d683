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
            #[allow(unsafe_code)]
            pub const fn from_index(index: usize) -> Option<Self> {
                if index >= $count {
                    return None;
                }
                // SAFETY: the variants are the bytes from 0, and `ALL` shows that there are `$count` of
                // them. A match or a table would be safe, but costs jumps or loads in the hottest code.
                Some(unsafe { std::mem::transmute::<u8, Self>(index as u8) })
            }

            /// For an index that is in range, or whose low bits alone matter when the count is a power of two.
            #[inline(always)]
            pub(crate) const fn wrapping(index: usize) -> Self {
                match Self::from_index(index % usize::next_power_of_two($count)) {
                    Some(value) => value,
                    None => Self::ALL[0],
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
