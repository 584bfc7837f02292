//! The number types that a sweep can run in, and the vector instructions that work on them.

use std::ops::{Add, Sub};

use fearless_simd::{Simd, SimdBase};

/// Compiles `$body` once for each set of vector instructions, and runs the one for `$level`.
///
/// This is `fearless_simd::dispatch!`, but each copy is named after the function that it stands
/// in, so that a profile tells the kernels apart. SSE4.2 gains too little to get a copy.
#[cfg(target_arch = "x86_64")]
macro_rules! in_vectors {
    ($level:expr, $simd:pat => $body:expr) => {{
        fearless_simd::kernel!(
            #[inline(never)]
            fn avx512(token: Avx512, body: impl FnOnce()) {
                body()
            }
        );
        fearless_simd::kernel!(
            #[inline(never)]
            fn avx2(token: Avx2, body: impl FnOnce()) {
                body()
            }
        );
        fearless_simd::kernel!(
            #[inline(never)]
            fn sse2(token: Sse2, body: impl FnOnce()) {
                body()
            }
        );
        let level: fearless_simd::Level = $level;
        if let Some(token) = level.as_avx512() {
            avx512(
                token,
                #[inline(always)]
                || {
                    let $simd = token;
                    $body
                },
            );
        } else if let Some(token) = level.as_avx2() {
            avx2(
                token,
                #[inline(always)]
                || {
                    let $simd = token;
                    $body
                },
            );
        } else {
            let token = level.as_sse2().expect("every x86-64 processor has SSE2");
            sse2(
                token,
                #[inline(always)]
                || {
                    let $simd = token;
                    $body
                },
            );
        }
    }};
}
#[cfg(not(target_arch = "x86_64"))]
pub(super) use fearless_simd::dispatch as in_vectors;
#[cfg(target_arch = "x86_64")]
pub(super) use in_vectors;

/// Holds every sum of some of a game's coins exactly, if their magnitudes add up to
/// at most [`Lane::MAX_MAGNITUDE`]. A sweep forms no other values.
pub(super) trait Lane:
    Copy + Default + PartialOrd + From<i32> + Add<Output = Self> + Sub<Output = Self>
{
    type Vector<S: Simd>: SimdBase<S, Element = Self>;
    /// Four lanes, for where a full vector of rows would read itself.
    type FourLanes<S: Simd>: SimdBase<S, Element = Self>;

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
    ($number:ty, $vector:ident, $four:ident, $max_magnitude:expr, $narrowed:expr, $less:path) => {
        impl Lane for $number {
            type Vector<S: Simd> = S::$vector;
            type FourLanes<S: Simd> = fearless_simd::$four<S>;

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
        // The same as the next arm, but a known stride lets the compiler use shuffles.
        3 => SimdBase::from_fn(
            simd,
            #[inline(always)]
            |lane| values[lane * 3],
        ),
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
