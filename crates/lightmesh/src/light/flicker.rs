//! How a flame wavers.

/// The rates of its wavers in each second, and how much each counts.
const WAVERS: [(f64, f64); 3] = [(2.3, 0.45), (6.1, 0.35), (13.7, 0.2)];

/// How far the flame with this seed has sunk at a time, from 0 to 1. It changes smoothly.
pub(super) fn sinking(seed: u64, seconds: f64) -> f32 {
    let waver = |(rate, weight): (f64, f64)| {
        let random = |step: f64| {
            // Unlike a hasher's, these bits are the same on every platform.
            let mix = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let bits = mix(mix(mix(seed ^ rate.to_bits()) ^ step as i64 as u64));
            (bits >> 11) as f64 / (1_u64 << 53) as f64
        };
        let (step, share) = ((seconds * rate).floor(), (seconds * rate).rem_euclid(1.0));
        let eased = share * share * (3.0 - 2.0 * share);
        weight * (random(step) * (1.0 - eased) + random(step + 1.0) * eased)
    };
    WAVERS.into_iter().map(waver).sum::<f64>() as f32
}
