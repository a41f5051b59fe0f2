import pytest

from gcn_core import GraphError, read_graph
from gcn_core.readers.loaded import Loaded, Options


def read(table: str, edges: str = "a b\nb c") -> Loaded:
    return read_graph(edges.encode(), nodes=table.encode())


@pytest.mark.parametrize(
    "table",
    [
        "name,x,y,class\nc,5,6,red\na,1,-2.5,red\nb,3,4,blue",
        "Pupils\n\n類別;x;節點;y\nred;1;a;-2,5\nblue;3;b;4\nred;5;c;6",
        "Id,Label,x,y,team\na,Ann,1,-2.5,red\nb,Bo,3,4,blue\nc,Cy,5,6,red",
        "a 1 -2.5 red\nb 3 4 blue\nc 5 6 red",
        '"x" "y" "group"\n"a" 1 -2.5 "red"\n"b" 3 4 "blue"\n"c" 5 6 "red"',
    ],
)
def test_rows_are_matched_to_nodes_by_name(table: str) -> None:
    loaded = read(table)
    assert loaded.features is not None
    assert loaded.features.tolist() == [[1, -2.5], [3, 4], [5, 6]]
    assert loaded.classes == ("red", "blue", "red")


def test_a_numbered_class_is_not_a_feature() -> None:
    loaded = read("id,x,label\n3,1,0\n1,2,1\n2,3,0", edges="1 2\n2 3\n3 1")
    assert loaded.features is not None
    assert (loaded.features.tolist(), loaded.classes) == ([[2], [3], [1]], ("1", "0", "0"))


@pytest.mark.parametrize("row", ["", "b,NA,NA\n", "b,,\n", "b,nan,None\n"])
def test_a_gap_is_the_columns_mean_with_a_note_and_never_a_class(row: str) -> None:
    loaded = read(f"name,x,class\na,1,red\n{row}c,4,blue")
    assert loaded.features is not None
    assert loaded.features.tolist() == [[1], [2.5], [4]]
    assert loaded.classes == ("red", None, "blue")
    assert "Missing features, filled with their column's mean: 1." in loaded.notes


def test_a_node_with_no_edges_joins_the_graph() -> None:
    loaded = read("name,class\nz,red\na,red\nb,blue\nc,blue")
    assert (loaded.graph.labels, loaded.graph.num_edges) == (("a", "b", "c", "z"), 2)
    assert loaded.classes == ("red", "blue", "blue", "red")


@pytest.mark.parametrize(
    ("headings", "classes"),
    [
        ("f,target", ("0", "1", "0")),
        ("f,modularity_class", ("0", "1", "0")),
        ("f,y", ("0", "1", "0")),
        ("x,y", None),
        ("target,f", None),
    ],
)
def test_a_few_whole_numbers_under_an_outcomes_heading_are_classes(
    headings: str, classes: tuple[str, ...] | None
) -> None:
    table = f"id,{headings}\n1.0,0.5,0.0\n2.0,0.5,1.0\n3.0,2,0.0"
    assert read(table, "1 2\n2 3\n3 1").classes == classes


def test_roles_say_which_column_is_what() -> None:
    options = Options(roles=("name", "class", "unused"))
    loaded = read_graph(b"a b", nodes=b"name,x,y\na,1,2\nb,3,4", options=options)
    assert (loaded.classes, loaded.features) == (("1", "3"), None)


def test_classes_alone_may_leave_nodes_out() -> None:
    loaded = read("node,class\na,red\nc,blue")
    assert (loaded.features, loaded.classes) == (None, ("red", None, "blue"))
    assert "Nodes without a class: 1." in loaded.notes


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("name,x\na,1\nB,2\nc,3", "Line 3 .* no node called “B”"),
        ("name,x\ny,1\nz,2", "Line 2 .* no node called “y”"),
        ("name,x\na,1\nb,2\na,3", "Line 4 .* a already has a row"),
        ("name,x\na,1\nb,tall\nc,3", "Line 3 .* “x” holds “tall”"),
        ("name,x\na,1\nb,inf\nc,3", "Line 3 .* holds “inf”"),
    ],
)
def test_a_table_that_does_not_match_is_refused(table: str, words: str) -> None:
    with pytest.raises(GraphError, match=words):
        read(table)


def test_a_row_of_totals_is_no_node_unless_the_graph_has_it() -> None:
    table = b"name,size\nShell,2\nEsso,3\nTotal,5"
    assert read_graph(b"Shell,Esso", nodes=table).graph.labels == ("Shell", "Esso")
    features = read_graph(b"Shell,Esso\nEsso,Total", nodes=table).features
    assert features is not None
    assert features.tolist() == [[2], [3], [5]]


RING = "0 1\n1 2\n2 3\n3 0"


def found(table: str, edges: str = RING) -> tuple[list[list[float]] | None, str]:
    loaded = read(table, edges)
    features = None if loaded.features is None else loaded.features.tolist()
    return features, "".join(name or "?" for name in loaded.classes or ())


@pytest.mark.parametrize(
    "table",
    [
        "3\t1\t1\t1\n0\t1\t0\t0\n1\t0\t1\t2\n2\t0\t0\t0",
        "id,f1,f2,true_label\n0,1,0,0\n1,0,1,2\n2,0,0,0\n3,1,1,1",
        # Rows in order
        "1 0 0\n0 1 2\n0 0 0\n1 1 1",
        "f1,f2,label\n1,0,0\n0,1,2\n0,0,0\n1,1,1",
        "f1,f2,paper,class\n1,1,3,1\n1,0,0,0\n0,1,1,2\n0,0,2,0",
        # Features in one cell
        'id,x,class\n0,"[1, 0]",0\n1,"[0, 1]",2\n2,"[0, 0]",0\n3,"[1, 1]",1',
        "id\tx\tclass\n0\t1,0\t0\n1\t0,1\t2\n2\t0,0\t0\n3\t1,1\t1",
        "0,1. 0.,0\n1,0. 1.,2\n2,0. 0.,0\n3,1. 1.,1",
        "node words label\n0 1.0,0.0 0\n1 0.0,1.0 2\n2 0.0,0.0 0\n3 1.0,1.0 1",
        # Several rows of headings
        "Who,Scores,,Result\nid,a,b,class\n0,1,0,0\n1,0,1,2\n2,0,0,0\n3,1,1,1",
        "id,Scores,,class\n,a,b,\n0,1,0,0\n1,0,1,2\n2,0,0,0\n3,1,1,1",
        "id,mass,speed,class\n,kg,m/s,\n0,1,0,0\n1,0,1,2\n2,0,0,0\n3,1,1,1",
        # Ticks
        "id,chess,judo,class\n0,1,,0\n1,,1,2\n2,,,0\n3,1,1,1",
        "id,chess,judo,class\n0,x,-,0\n1,,✓,2\n2,,-,0\n3,X,✓,1",
    ],
)
def test_many_layouts_give_the_same_features_and_classes(table: str) -> None:
    assert found(table) == ([[1, 0], [0, 1], [0, 0], [1, 1]], "0201")


@pytest.mark.parametrize(
    ("table", "edges", "classes"),
    [
        ("a\nb\nb\nc", "3 1\n1 2\n2 4\n4 3", "babc"),
        ("label\n5\n5\n7\n7", "3 1\n1 2\n2 0\n0 3", "7575"),
        ("a\nb\nb", ",x,y,z\nx,0,1,0\ny,1,0,1\nz,0,1,0", "abb"),
    ],
)
def test_without_names_row_i_is_node_i(table: str, edges: str, classes: str) -> None:
    assert found(table, edges) == (None, classes)


@pytest.mark.parametrize("edges", ["a b\nb c", RING, "1 2", "0 1"])
def test_rows_without_names_are_refused_if_their_nodes_are_in_doubt(edges: str) -> None:
    with pytest.raises(GraphError, match=r"no column of names.* Rows: 3"):
        read("0\n1\n0", edges)


def test_one_hot_rows_without_names_are_all_features() -> None:
    assert found("1 0\n1 0\n0 1\n1 0") == ([[1, 0], [1, 0], [0, 1], [1, 0]], "")


def test_measures_stay_features_and_a_doubtful_one_gets_a_note() -> None:
    assert found("0 19\n1 21\n2 19\n3 20") == ([[19], [21], [19], [20]], "")
    loaded = read("id,children\n0,0\n1,2\n2,0\n3,1", RING)
    assert loaded.classes is None
    assert "“children” was read as a feature" in loaded.notes[-1]


def test_a_blank_is_a_gap_where_no_is_written_as_0() -> None:
    assert found("id,f\n0,1\n1,0\n2,\n3,0.5")[0] == [[1], [0], [0.5], [0.5]]


def test_a_column_that_is_first_filled_far_down_is_read_in_both_tables() -> None:
    edges = "from,to,km\n" + "".join(f"n{i},n{i + 1},\n" for i in range(99)) + "n99,n0,7"
    table = "name,f,team\n" + "".join(f"n{i},NA,\n" for i in range(98)) + "n98,2,a\nn99,4,a"
    loaded = read(table, edges)
    assert loaded.graph.weights.sum() == 99 + 7
    assert found(table, edges) == ([[3]] * 98 + [[2], [4]], "?" * 98 + "aa")
