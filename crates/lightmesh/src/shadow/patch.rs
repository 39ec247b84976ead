//! The soft parts of a light, as shaders have them.

/// A convex quadrilateral over which a light gains or loses a smooth share of its strength.
///
/// ```text
///                 _..--''|       The centre of the source casts the hard edge `----`.
///   ( · )   v.--''   −   |       One patch takes light from its lit side, and one adds
///           |`-----------|       light to its dark side, so that they meet at a half.
///           | `'-.._ +   |
/// ```
///
/// Where a patch meets a hard edge the two steps cancel, but they share no vertices. Draw patches
/// and triangles with the same coverage rule, or the seam will sparkle.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Patch {
    /// Counter-clockwise where y points up. The first and last coincide in a triangle.
    pub corners: [[f32; 2]; 4],
    /// `[a, b, c]` of `a·x + b·y + c`, with x and y measured from the first corner.
    pub numerator: [f32; 3],
    /// Its place in [`LightMesh::lights`].
    pub light: f32,
    /// As `numerator`. It is positive inside the patch.
    pub denominator: [f32; 3],
    /// Zero.
    pub padding: f32,
    /// The weight's coefficients, from the constant up.
    pub cubic: [f32; 4],
    /// Fades it out across the end of a shadow: `[a, b, c]` as in `numerator`, from −1 to 1 across that
    /// band. The fourth, from −1 to 1, is how far the shares that it and the cubic stand for are the
    /// same part of the source. With no fade it is `[0, 0, 1, 0]`.
    pub fade: [f32; 4],
}

impl Patch {
    /// The weight at a point inside, from −1 to 1: the cubic of the ratio, clamped to 0..1, and
    /// then faded.
    #[inline]
    pub fn weight(&self, position: [f32; 2]) -> f32 {
        let [x, y] = [0, 1].map(|k| position[k] - self.corners[0][k]);
        let [above, below] = [self.numerator, self.denominator].map(|[a, b, c]| a * x + b * y + c);
        let ratio = (above / below.max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        let weight =
            self.cubic.iter().rev().fold(0.0, |sum, coefficient| sum * ratio + coefficient);
        if !self.fades() {
            return weight;
        }
        let [a, b, c, overlap] = self.fade;
        let t = (a * x + b * y + c).clamp(-1.0, 1.0);
        // Within 0.002 of the share of a disc that lies on one side of a line.
        let (share, kept) = (weight.abs(), 0.5 + t * (0.63 - t * t * (0.07 + 0.06 * t * t)));
        let extreme = if overlap > 0.0 { share.min(kept) } else { (share + kept - 1.0).max(0.0) };
        (share * kept + overlap.abs() * (extreme - share * kept)) * weight.signum()
    }

    /// Whether its `fade` changes anything.
    #[inline]
    pub fn fades(&self) -> bool {
        self.fade != [0.0, 0.0, 1.0, 0.0]
    }
}
