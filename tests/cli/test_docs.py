"""Runs the ```console blocks of README.md and docs/*.md, and compares their output.

A line that starts with "$ " is a command. It goes on after a line that ends with a backslash or a bar, and through a
here-document. The lines up to the next command are its standard output and standard error together; "..." matches any
text, and as a line of its own any lines or none. The commands of a page run in order in one scratch folder, each in a
new shell in which $? is the status of the one before.
"""
import re
import subprocess

from support import PATIENCE, SOURCE, ProgramTest

BLOCK = re.compile(r"^( *)```console\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"""\$ ((?:.*[\\|]\n)*(?:.*<< ?['"]?(\w+).*\n(?:.*\n)*?\2\n|.*\n))((?:(?!\$ ).*\n)*)""")


def examples(page):
    for indent, block in BLOCK.findall(page):
        block = re.sub(f"(?m)^{indent}", "", block)
        if not block.startswith("$ "):
            raise ValueError(f"a console block must start with a command:\n{block}")
        for command, _, output in COMMAND.findall(block):
            yield command, output


def matches(expected, actual):
    lines = [r"(?:.*\n)??" if line == "..." else ".*?".join(map(re.escape, line.split("..."))) + r"\n"
             for line in expected.rstrip().splitlines()]
    trimmed = "".join(line.rstrip() + "\n" for line in actual.rstrip().splitlines())
    return re.fullmatch("".join(lines), trimmed, re.DOTALL) is not None


class Docs(ProgramTest):
    def run_page(self, path):
        folder = self.folder / path.stem
        folder.mkdir()
        status = 0
        for command, expected in examples(path.read_text(encoding="utf-8")):
            with self.subTest(page=path.name, command=command):
                result = subprocess.run(["bash", "-c", f"(exit {status}); {command}"], cwd=folder, env=self.environment,
                                        input="", stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8",
                                        timeout=PATIENCE)
                status = result.returncode
                self.assertTrue(matches(expected, result.stdout), f"\nexpected:\n{expected}\nfound:\n{result.stdout}")
                # A crash may print just what was expected.
                self.assertIn(status, range(4))

    def test_the_commands_in_the_docs(self):
        pages = [SOURCE / "README.md", *sorted(SOURCE.glob("docs/*.md"))]
        self.assertIn(SOURCE / "docs/usage.md", pages)
        for page in pages:
            self.run_page(page)

    def test_blocks_are_split_into_commands(self):
        page = "```sh\n$ no\n```\n```console\n$ a \\\n  b\nout\n\nmore\n$ c <<'END'\n$ in\nEND\n$ d\nlast\n```\n"
        self.assertEqual(list(examples(page)),
                         [("a \\\n  b\n", "out\n\nmore\n"), ("c <<'END'\n$ in\nEND\n", ""), ("d\n", "last\n")])

    def test_only_dots_match_loosely(self):
        self.assertTrue(matches("...\nin ... s\n", "in 0.1 s\n"))
        self.assertTrue(matches("a\n...\nd\n", "a\nb\nc\nd\n"))
        self.assertFalse(matches("2 DR\n", "2 DR\nmore\n"))
        self.assertFalse(matches("...\n2 DR\n", "12 DR\n"))
        self.assertFalse(matches("", "out\n"))
