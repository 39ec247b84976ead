use lightmesh_levels::FileError;
use lightmesh_levels::table::Table;

use crate::support::says;

/// Reads the table in blocks of every size, which must all agree.
fn points(bytes: &[u8]) -> Result<Vec<[f64; 2]>, String> {
    let read = |size: usize| {
        let mut table = Table::new("eyes.csv".as_ref(), bytes, ["x", "y"], ["range"])?;
        let mut points = Vec::new();
        loop {
            match table.next_block(size)? {
                block if block.is_empty() => return Ok::<_, FileError>(points),
                block => points.extend(block.numbers()?),
            }
        }
    };
    let whole = read(usize::MAX);
    (0..bytes.len()).for_each(|size| assert_eq!(read(size), whole, "in blocks of {size}"));
    whole.map_err(|error| error.to_string())
}

#[test]
fn tables_as_people_save_them_read_alike() {
    let spellings = [
        "x,y\n1.5,-2\n3,4\n",
        "\u{feff}X,Y\r\n1.5,-2\r\n3,4",
        "x;y\n1,5;-2\n3;4\n",
        "y\tname\tx\n−2\ta\t1.5\n4\tb\t3\n",
        "Eyes of the hall\n\n\"x (m)\", \"y (m)\"\n 1.5 , -2 \n,\n\n3,4,\n",
        "1.5,-2\n3,4\n",
        "x y\n1.5 -2\n3 4\n",
        "id,x,y,note\n6\" pipe,1.5,-2,\"a\n\"\"\n9,9,9\"\"\"\n\"b\"c\",3,4,\"\n\"",
    ];
    for text in spellings {
        assert_eq!(points(text.as_bytes()), Ok(vec![[1.5, -2.0], [3.0, 4.0]]), "{text:?}");
    }
    let wide: Vec<u8> = spellings[1].encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(points(&wide), Ok(vec![[1.5, -2.0], [3.0, 4.0]]));
}

#[test]
fn bad_rows_are_placed() {
    let cases = [
        ("Title\nx,y\n1,2\n3,inf\n", "eyes.csv:4: y is \"inf\""),
        ("x,y\r\n1,2\r\n\r\n3,oops\r\n", "eyes.csv:4: y is \"oops\""),
        ("x,y\r1,2\r3,oops\r1,2", "eyes.csv:3: y is \"oops\""),
        ("id,x,y\n\n\"two\nlines\",1,oops", "eyes.csv:3: y is \"oops\""),
        ("x,y\n1\n", "eyes.csv:2: y is missing"),
        ("x,y\n1,5,2,5\n", "eyes.csv:2: the row has 4 cells"),
        ("x,y,range\n1,2,far\n", "range is \"far\""),
        ("x,y\n\"1,234\",2\n", "decimals or thousands"),
        ("x,y,x\n1,2,3\n", "two columns are named x"),
        ("east,north\n1,2\n", "expected a header with the columns x,y; found \"east,north\""),
        ("", "found nothing"),
    ];
    for (text, message) in cases {
        says(&[points(text.as_bytes()).unwrap_err()], message);
    }
}
