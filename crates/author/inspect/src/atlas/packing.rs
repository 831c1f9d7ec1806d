//! Sets rectangles out on a page: the regions of the map, and the parts of the puzzle chart.

/// The top left corner of each, as high as it fits. The page is about `aspect` times as wide as high.
pub(super) fn pack(sizes: &[[i32; 2]], aspect: f64) -> Vec<[i32; 2]> {
    let area: f64 = sizes.iter().map(|&[width, height]| f64::from(width) * f64::from(height)).sum();
    let widest = sizes.iter().map(|size| size[0]).max().unwrap_or(0);
    let page = widest.max((area * aspect).sqrt().ceil() as i32);
    // Left, top, right and bottom.
    let mut placed: Vec<[i32; 4]> = Vec::new();
    for &[width, height] in sizes {
        let beside = placed.iter().map(|&[_, top, right, _]| [right, top]);
        let below = placed.iter().flat_map(|&[left, _, _, bottom]| [[left, bottom], [0, bottom]]);
        let fits = |&[x, y]: &[i32; 2]| {
            let is_clear = |&[left, top, right, bottom]: &[i32; 4]| {
                x >= right || y >= bottom || x + width <= left || y + height <= top
            };
            x + width <= page && placed.iter().all(is_clear)
        };
        let [x, y] =
            beside.chain(below).filter(fits).min_by_key(|&[x, y]| (y, x)).unwrap_or_default();
        placed.push([x, y, x + width, y + height]);
    }
    placed.into_iter().map(|[left, top, ..]| [left, top]).collect()
}
