//! The number types that a sweep can run in.

use std::ops::{Add, Sub};

use fearless_simd::{Simd, SimdBase};

/// Holds every sum of some of a game's coins exactly, if their magnitudes add up to
/// at most [`Lane::MAX_MAGNITUDE`]. A sweep forms no other values.
pub(super) trait Lane:
    Copy + Default + PartialOrd + From<i32> + Add<Output = Self> + Sub<Output = Self>
{
    type Vector<S: Simd>: SimdBase<S, Element = Self>;
    /// Four lanes, for where a full vector of rows would read itself.
    type Narrow<S: Simd>: SimdBase<S, Element = Self>;

    const MAX_MAGNITUDE: u128;
    /// Below every total: the value of a row that has tried no take yet.
    const UNBORN: Self;
    const GREATEST: Self;

    fn from_total(total: i64) -> Self;
    fn to_total(self) -> i64;
    /// The same as `self as i32`, for a number that fits.
    fn narrowed(self) -> i32;
    /// Subtraction as vectors do it, which never panics.
    fn wrapping_less(self, other: Self) -> Self;

    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        if self > other { self } else { other }
    }

    #[inline(always)]
    fn smaller(self, other: Self) -> Self {
        if self < other { self } else { other }
    }
}

macro_rules! lane {
    ($number:ty, $vector:ident, $narrow:ident, $max_magnitude:expr, $narrowed:expr, $less:path) => {
        impl Lane for $number {
            type Vector<S: Simd> = S::$vector;
            type Narrow<S: Simd> = fearless_simd::$narrow<S>;

            const MAX_MAGNITUDE: u128 = $max_magnitude;
            const UNBORN: Self = Self::MIN;
            const GREATEST: Self = Self::MAX;

            #[inline(always)]
            fn from_total(total: i64) -> Self {
                total as Self
            }

            #[inline(always)]
            fn to_total(self) -> i64 {
                self as i64
            }

            #[inline(always)]
            fn narrowed(self) -> i32 {
                $narrowed(self)
            }

            #[inline(always)]
            fn wrapping_less(self, other: Self) -> Self {
                $less(self, other)
            }
        }
    };
}

lane!(i32, i32s, i32x4, (1 << 31) - 1, |number| number, i32::wrapping_sub);
// Doubles hold integers exactly up to 2^53, and unlike 64-bit integers they have a
// one-instruction minimum and maximum in SSE2, AVX2 and NEON.
lane!(f64, f64s, f64x4, 1 << 53, |number: f64| (number + LOW_BITS_LAST).to_bits() as i32, f64::sub);
lane!(i64, i64s, i64x4, (1 << 63) - 1, |number| number as i32, i64::wrapping_sub);

/// Adding this puts a small whole number in the last bits of a double. A cast would also
/// check the range, which stops the compiler from using vectors.
const LOW_BITS_LAST: f64 = (3_u64 << 51) as f64;

/// The number of lanes in a vector.
pub(super) const fn width<S: Simd, T: Lane>() -> usize {
    T::Vector::<S>::LEN
}

/// Loads the vector that starts at `values[start]`.
#[inline(always)]
pub(super) fn load<S: Simd, T: Lane>(simd: S, values: &[T], start: usize) -> T::Vector<S> {
    SimdBase::from_slice(simd, &values[start..start + width::<S, T>()])
}

/// Every `stride`th of `values`, starting with the first.
#[inline(always)]
pub(super) fn gather<S: Simd, T: Lane>(simd: S, values: &[T], stride: usize) -> T::Vector<S> {
    match stride {
        1 => load(simd, values, 0),
        2 => load(simd, values, 0).unzip_low(load(simd, values, width::<S, T>())),
        _ => SimdBase::from_fn(
            simd,
            #[inline(always)]
            |lane| values[lane * stride],
        ),
    }
}

/// The least of `values`, or [`Lane::GREATEST`] if there are none.
#[inline(always)]
pub(super) fn least<S: Simd, T: Lane>(simd: S, values: &[T]) -> T {
    let vectors = values.chunks_exact(width::<S, T>());
    let rest = vectors.remainder().iter().fold(T::GREATEST, |least, &value| least.smaller(value));
    if vectors.len() == 0 {
        return rest;
    }
    let mut least = T::Vector::<S>::splat(simd, rest);
    for values in vectors {
        least = least.min(load(simd, values, 0));
    }
    least.reduce_min()
}
