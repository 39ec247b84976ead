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

/// The range and the field of view in a row of twos under this header.
fn twos(header: &str, unit: Option<f64>) -> Result<[f64; 2], String> {
    let (text, mut found) = (format!("{header}\n2,2,2,2\n"), [0.0; 2]);
    let table =
        Table::with_unit("eyes.csv".as_ref(), text.as_bytes(), ["x", "y"], ["range", "fov"], unit);
    let block = table.and_then(|mut it| it.next_block(usize::MAX)).map_err(|it| it.to_string())?;
    let keep = |row: lightmesh_levels::table::Row<2, 2>| {
        found = row.extras.map(Option::unwrap);
        Ok::<_, String>(())
    };
    block.for_each_row(keep).unwrap();
    Ok(found)
}

#[test]
fn units_in_a_header_are_converted_or_refused() {
    for fov in ["fov (rad)", "FOV [Radians]", "fov_rad", "fov in radians", "fov (in rad)"] {
        assert_eq!(twos(&format!("x,y,range,{fov}"), None), Ok([2.0, 2_f64.to_degrees()]), "{fov}");
    }
    assert_eq!(twos("x (east),y (north),range (m),fov°", None), Ok([2.0, 2.0]));
    assert_eq!(twos("x (m),y (m),range (cm),fov (turns)", None), Ok([0.02, 720.0]));
    assert_eq!(twos("lon (deg),lat (deg),range_ft,fov", Some(1.0)), Ok([0.6096, 2.0]));
    for (header, unit, cause) in [
        ("x,y,range,fov (mils)", None, "\"fov (mils)\" is not an angle's"),
        ("x,y,range (rad),fov", None, "is not a length's"),
        ("x (m),y (cm),range,fov", None, "\"y (cm)\" is not that of the other coordinates"),
        ("lon (rad),lat (rad),range,fov", Some(1.0), "\"lon (rad)\""),
        ("x (px),y (px),range (tiles),fov", None, "cannot be converted"),
        ("x,y,range (px),fov", Some(1.0), "cannot be converted"),
    ] {
        let error = twos(header, unit).unwrap_err();
        assert!(error.starts_with("eyes.csv:1: ") && error.contains(cause), "{error}");
    }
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
