use crate::support::{area, load, refuses};

const HEADER: &str = "type octile\nheight 2\nwidth 5\nmap\n";

#[test]
fn trees_and_the_void_block_but_swamp_and_water_do_not() {
    let level = load("a.map", &format!("{HEADER}.SWT.\r\nG..@.\r\n\r\n")).level;
    assert!(level.y_down);
    assert_eq!([area(&level, [0.5, 0.5]), area(&level, [4.5, 0.5])], [6.0, 2.0]);
}

#[test]
fn nothing_is_seen_between_cells_that_share_a_corner() {
    let level = load("a.map", "type octile\nheight 2\nwidth 2\nmap\n.@\n@.\n").level;
    assert_eq!(area(&level, [0.5, 0.5]), 1.0);
}

#[test]
fn bad_rows_are_placed() {
    refuses("a.map", &format!("{HEADER}.....\n..?..\n"), "a.map:6:3: '?' is no terrain");
    refuses("a.map", &format!("{HEADER}.....\n...\n"), "a.map:6: the row has 3 cells");
    refuses("a.map", &format!("{HEADER}.....\n"), "1 rows, but its height is 2");
    refuses("a.map", "height 4000000000\nwidth 4000000000\nmap\n", "0 rows");
    refuses("a.map", "height 0\n", "a.map:1: ");
}
