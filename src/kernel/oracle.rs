//! Each operation of a kernel against its meaning in plain arithmetic, lane by lane.

use std::array::from_fn;

use super::sixteen::{Ints, Mask, Reals, WIDTH, Wide, Words};
use super::vector::{LIST_SLACK, Lane, MAX_LANES, Ordered, Routine, Simd, Vector};
use crate::Kernel;
use crate::generator::Generator;

/// On a difference, the expression that has it.
type Outcome = Result<(), &'static str>;

macro_rules! same {
    ($vector:expr, $plain:expr) => {
        if $vector != $plain {
            return Err(stringify!($vector));
        }
    };
}

/// The first operation that gives a wrong result on seeded operands, if any does.
pub(crate) fn difference(kernel: Kernel) -> Option<String> {
    let mut random = Generator::new(1, 0);
    let mut round = |round: usize| {
        // Listing bits takes one way up to 4 in a lane, another up to 8, and a third beyond.
        let most = [0, 1, 2, 4, 5, 8, 9, 200][round % 8];
        let least = if round.is_multiple_of(3) { most } else { 0 };
        let a = from_fn(|_| {
            let bits = least + random.below(most - least + 1);
            (0..bits).fold(0, |lane, _| lane | 1 << random.below(32))
        });
        // A kernel may have a table with an entry for each mask of eight lanes, so each byte of the
        // mask goes through all its values.
        let mask = u32::from_le_bytes([1, 37, 101, 201].map(|odd| (odd * round) as u8));
        kernel.run(Operations { a, b: from_fn(|_| random.bits() as u32), mask })?;

        // From empty lanes to full ones.
        let mut filled = || (0..round % 9).fold(0, |bits, _| bits | random.bits() as u32);
        let square = from_fn(|_| from_fn(|_| filled()));
        kernel.run(SixteenLanes(square, random.bits() as Mask))
    };
    (0..600).try_for_each(&mut round).err().map(|expression| format!("`{expression}` is wrong"))
}

fn lanes<V: Vector>(vector: V) -> Vec<u64> {
    let mut out = vec![V::Lane::default(); V::LANES];
    vector.store(&mut out);
    out.into_iter().map(Into::into).collect()
}

/// Every operation of [`Vector`] and [`Ordered`], on these two operands, and under this mask.
struct Operations {
    a: [u32; MAX_LANES],
    b: [u32; MAX_LANES],
    mask: u32,
}

impl Operations {
    #[inline(always)]
    fn check_vector<V: Vector>(&self, simd: V::Simd) -> Outcome {
        let [p, q] = [self.a, self.b].map(|items| items.map(|item| V::Lane::truncate(item.into())));
        let (a, b) = (V::load(simd, &p), V::load(simd, &q));
        let each = |f: &dyn Fn(u64, u64) -> u64| -> Vec<u64> {
            (0..V::LANES).map(|i| V::Lane::truncate(f(p[i].into(), q[i].into())).into()).collect()
        };
        same!(lanes(V::splat(simd, q[0])), each(&|_, _| q[0].into()));
        same!(lanes((a & !b) | (a ^ b) >> 3), each(&|a, b| (a & !b) | (a ^ b) >> 3));
        same!(lanes((a + b) << 2), each(&|a, b| (a + b) << 2));
        let count = self.mask % (8 * size_of::<V::Lane>() as u32);
        same!(lanes(b << count), each(&|_, b| b << count));
        same!(lanes(b >> count), each(&|_, b| b >> count));
        same!(lanes(a - b), each(&u64::wrapping_sub));
        same!(lanes(a.min(b)), each(&Ord::min));
        same!(lanes(a.lowest_bit()), each(&|a, _| a & a.wrapping_neg()));
        same!(a.sum(), each(&|a, _| a).into_iter().sum::<u64>());

        same!(a.nonzero(), (0..V::LANES).map(|i| u32::from(p[i].into() != 0) << i).sum::<u32>());

        for mask in [a.nonzero(), self.mask >> (32 - V::LANES)] {
            let chosen = (0..V::LANES).filter(|i| mask >> i & 1 == 1);
            let chosen: Vec<u64> = chosen.map(|i| q[i].into()).collect();
            same!(V::count_lanes(mask), chosen.len());
            let mut out = vec![V::Lane::default(); 2 * V::LANES];
            b.store_lanes(mask, &mut out);
            let stored: Vec<u64> = out.into_iter().map(Into::into).collect();
            same!(stored[..chosen.len()], chosen);
            same!(stored[V::LANES..], vec![0; V::LANES]);
        }
        Ok(())
    }
}

impl Routine for Operations {
    type Out = Outcome;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Outcome {
        self.check_vector::<S::Narrow>(simd)?;
        self.check_vector::<S::U32>(simd)?;

        let words = from_fn(|i| self.a[i] as u16);
        same!(simd.count_nonzero(&words), words.iter().filter(|&&word| word != 0).count());

        let width = S::U32::LANES;
        let (a, b) = (S::U32::load(simd, &self.a), S::U32::load(simd, &self.b));
        let each = |f: &dyn Fn(u32, u32) -> u32| -> Vec<u64> {
            (0..width).map(|i| f(self.a[i], self.b[i]).into()).collect()
        };
        same!(lanes(a.shl_each(b >> 27)), each(&|a, b| a << (b >> 27)));
        same!(lanes(a.permute(b)), each(&|_, b| self.a[b as usize % width]));

        let set = |at: &u32| self.a[*at as usize / 32] >> (at % 32) & 1 == 1;
        let bits: Vec<u32> = (0..32 * width as u32).filter(set).map(|at| at + 32 * 70).collect();
        let mut listed = vec![0; bits.len() + LIST_SLACK];
        let len = a.list_bits(S::U32::splat(simd, 32 * 70), &mut listed);
        same!(listed[..len], bits);
        Ok(())
    }
}

/// Every operation of [`Ints`] and [`Reals`], on the first two of these items, and under this mask.
struct SixteenLanes([Words; WIDTH], Mask);

impl Routine for SixteenLanes {
    type Out = Outcome;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Outcome {
        let Self(square, mask) = self;
        let [p, q] = [square[0], square[1]].map(|words| words.map(|word| word as i32));
        let (a, b) = (Ints::load(simd, &square[0]), Ints::load(simd, &square[1]));
        let each = |f: fn(i32, i32) -> i32| from_fn(|i| f(p[i], q[i]));
        same!(a.words(), square[0]);
        same!(*a.lanes(), p);
        same!(*Ints::<S>::all(p[3]).lanes(), [p[3]; WIDTH]);
        same!(*(a + b).lanes(), each(i32::wrapping_add));
        same!(*(a - b).lanes(), each(i32::wrapping_sub));
        same!(*(a * b).lanes(), each(i32::wrapping_mul));
        same!(*(a & b).lanes(), each(|p, q| p & q));
        same!(*(a | b).lanes(), each(|p, q| p | q));
        same!(*(a ^ b).lanes(), each(|p, q| p ^ q));
        same!(*a.without(b).lanes(), each(|p, q| p & !q));
        same!(
            *a.count_ones_in_halves().lanes(),
            each(|p, _| ((p as u16).count_ones() | ((p >> 16) as u16).count_ones() << 16) as i32)
        );
        same!(*a.min(b).lanes(), each(Ord::min));
        same!(*a.max(b).lanes(), each(Ord::max));
        same!(*a.halved(7).lanes(), each(|p, _| p.div_euclid(128)));
        let products = p.into_iter().zip(q).map(|(p, q)| i128::from(p) * i128::from(q));
        same!(a.dot(b).total(), products.sum::<i128>() as u64);
        let halves =
            |words: Words| words.into_iter().flat_map(|word| [word & 0x7fff, word >> 16 & 0x7fff]);
        let products = halves(square[0]).zip(halves(square[1])).map(|(p, q)| u64::from(p * q));
        let (c, d) = (a & Ints::all(0x7fff_7fff), b & Ints::all(0x7fff_7fff));
        let twice = Wide::zero() + c.dot_of_halves(d) + d.dot_of_halves(c);
        same!(twice.total(), 2 * products.sum::<u64>());
        for (lane, value) in p.into_iter().enumerate() {
            same!(a.only(1 << lane).is_zero(), value == 0);
        }

        let on = |mask: Mask| from_fn::<_, WIDTH, _>(|i| mask >> i & 1 == 1);
        let mixed = from_fn(|i| if on(mask)[i] { q[i] } else { p[i] });
        same!(*a.with(mask, b).lanes(), mixed);
        same!(*a.only(mask).lanes(), from_fn(|i| if on(mask)[i] { p[i] } else { 0 }));
        same!(on(a.below(a.with(mask, b))), from_fn(|i| p[i] < mixed[i]));
        same!(on(a.equals(a.with(mask, b))), from_fn(|i| p[i] == mixed[i]));

        // Odd numbers, so that none is 0.
        let (x, y) = ((a | Ints::all(1)).real(), (b | Ints::all(1)).real());
        let each = |f: fn(f32, f32) -> f32| {
            from_fn(|i| f((p[i] | 1) as f32, (q[i] | 1) as f32).to_bits() as i32)
        };
        same!(*(x + y).lanes(), each(|x, y| x + y));
        same!(*(x - y).lanes(), each(|x, y| x - y));
        same!(*(x * y).lanes(), each(|x, y| x * y));
        same!(*(x / y).lanes(), each(|x, y| x / y));
        same!(*(x * x).min(y).lanes(), each(|x, y| (x * x).min(y)));
        same!(*(x * x).max(y).lanes(), each(|x, y| (x * x).max(y)));
        let smaller = each(|x, y| if x * x < y * y { x * x } else { 0.0 });
        same!(*(x * x).if_below(y * y).lanes(), smaller);
        same!(*(x * x).log().exp().lanes(), each(|x, _| x * x));
        same!(*Reals::<S>::all(12.0).log().lanes(), [7 << 22; WIDTH]);

        // Completion divides by 0, and its products may be subnormal or overflow. So these floats
        // are of all sizes, and some of the divisors are 0.
        let (mut x, mut y) = (Reals::<S>::all(0.0), Reals::<S>::all(0.0));
        *x.lanes_mut() = p.map(|bits| bits & 0x7f7f_ffff | 1);
        *y.lanes_mut() = q.map(|bits| bits & 0x7f7f_ffff);
        let y = y.only(mask);
        let each = |f: fn(f32, f32) -> f32| {
            let float = |reals: Reals<S>, i: usize| f32::from_bits(reals.lanes()[i] as u32);
            from_fn(|i| f(float(x, i), float(y, i)).to_bits() as i32)
        };
        same!(*(y + x).lanes(), each(|x, y| y + x));
        same!(*(y - x).lanes(), each(|x, y| y - x));
        same!(*(y * x).lanes(), each(|x, y| y * x));
        same!(*(x / y).lanes(), each(|x, y| x / y));

        let mut turned = square.map(|words| Ints::load(simd, &words));
        Ints::transpose(&mut turned);
        same!(turned.map(Ints::words), from_fn(|i| from_fn(|j| square[j][i])));
        Ok(())
    }
}
