"""Drive `lab.py` as the page and the worker do, in ordinary Python."""

import json
import uuid
from pathlib import Path

import msgspec

from logitlab.app.lab import Lab
from support import ciphers
from support.encoder import Browser

SITE = "https://school.example/lab/"
PASSWORD = "blue kettle"


class Storage:
    """One browser's IndexedDB."""

    def __init__(self):
        self.index, self.files, self.is_full = {}, {}, False


class Driver:
    """A tab. `regions`, `boxes`, `address` and `state` are what the page would show."""

    def __init__(
        self,
        folder,
        fragment="",
        *,
        site=SITE,
        storage=None,
        draft="",
        site_files=None,
        languages=(),
        language=None,
        owner="",
        encoder=None,
    ):
        """The site has these `languages` besides English; `language` is the reader's code."""
        self.folder = Path(folder) / uuid.uuid4().hex
        self.site, self.storage, self.site_files = site, storage or Storage(), site_files or {}
        self.lab = Lab(str(self.folder), site, uuid.uuid4().hex[:8])
        self.network = Browser(encoder)
        self.kept, self.layout, self.alone, self.answers = {}, "", "", {}
        self.faults = None  # a list collects them; otherwise one fails the test
        self.regions, self.boxes, self.downloads = {}, {}, {}
        self.address, self.draft, self.state, self.playing, self.count = fragment, "", "", False, 0
        self.languages, self.language = languages, language
        if language:
            self.site_files = self.site_files | {
                f"locales/{each.code}.json": msgspec.json.encode(each) for each in languages
            }
            self.send("choose_language", value=language, offered=self._offered())
        self.do("start", fragment=fragment, draft=draft, owner=owner)

    def reload(self):
        folder = self.folder.parent
        return Driver(
            folder,
            self.address,
            site=self.site,
            storage=self.storage,
            draft=self.draft,
            owner="" if self.kept["is_teachers"] else self.kept["owner"],
            languages=self.languages,
            language=self.language,
            encoder=self.network.folder,
        )

    def choose_language(self, code):
        self.language = code
        return self.do("choose_language", value=code, offered=self._offered())

    def _offered(self):
        return {"en": "English"} | {each.code: each.name for each in self.languages}

    @property
    def experiment(self):
        return self.lab.context.experiment

    @property
    def asks_first(self):
        return self.kept["asks_first"]

    @property
    def chart(self):
        return self.lab.chart

    @property
    def study(self):
        return self.chart.study

    def send(self, action, /, **fields):
        """Send an action without waiting for it."""
        self.count += 1
        self.lab.send(self.count, json.dumps({"do": action, **fields}))
        if action in self.boxes:
            self.boxes[action] = fields["value"]

    def advance(self):
        """One slice of work; returns whether there is more."""
        orders, update = map(msgspec.json.decode, self.lab.advance().split(b"\n"))
        self.regions.update(update.get("regions", {}))
        self.boxes.update(update.get("boxes", {}))
        self.answers.update(update.get("answers", {}))
        for name in ("address", "state", "playing", "layout", "alone"):
            setattr(self, name, update.get(name, getattr(self, name)))
        self.draft = update.get("kept", {}).get("draft", self.draft)
        self.kept = update.get("kept", self.kept)
        self._obey(orders)
        return orders.get("busy", False)

    def do(self, action, /, **fields):
        self.send(action, **fields)
        while self.advance():
            pass
        return self

    def type(self, text):
        return self.do("type_sentences", value=text)

    def keys(self, texts, action="type_sentences"):
        """Take a box through these texts, a key at a time."""
        for text in texts:
            self.do(action, value=text, before=self.boxes[action], is_final=False)
        return self

    def score(self, text):
        return self.do("type_to_score", value=text)

    def set(self, path, value):
        return self.do("set_field", path=path, value=value)

    def open(self, *paths, action="open_files"):
        return self.do(action, files=[{"name": path.name, "path": str(path)} for path in paths])

    def press(self, label):
        """Press the first button with exactly these words."""
        buttons = [node for node in self.find("button") if self.words(node) == label]
        assert buttons, f"no button “{label}” among {[self.words(b) for b in self.find('button')]}"
        return self.use(buttons[0])

    def change(self, label, value):
        """Give a value to the first control whose label starts with these words."""
        labels = [node for node in self.find("label") if self.words(node).startswith(label)]
        assert labels, f"no control labelled “{label}”"
        (control,) = (node for node in self.walk(labels[0][2]) if "action" in node[1])
        return self.use(control, value=value)

    def role(self, column, role, use="train"):
        """Set a column's role in its dialog, answering the question if there is one."""
        self.do("open_dialog", name=f"columns {use}").change(f"Role of {column}", role)
        if "Use these columns" in self.text("dialog"):
            self.press("Use these columns")
        return self.do("close_dialog")

    def choose(self, label):
        """Choose the radio with exactly these words."""
        (found,) = (node for node in self.find("label") if self.words(node) == label)
        return self.use(found[2][0])

    def use(self, element, **fields):
        action = msgspec.to_builtins(element[1]["action"]) | fields
        return self.do(action.pop("do"), **action)

    def walk(self, trees):
        for tree in trees:
            if not isinstance(tree, str):
                yield tree
                yield from self.walk(self._children(tree))

    def find(self, tag=None, region=None, having=None):
        """Elements by tag, or by a prop that they have, in one region or on the whole page."""
        found = self.walk(self._trees(region))
        return [n for n in found if tag in (None, n[0]) and (having is None or having in n[1])]

    def words(self, tree):
        return tree if isinstance(tree, str) else "".join(map(self.words, self._children(tree)))

    def text(self, region=None):
        return " ".join(map(self.words, self._trees(region)))

    def alerts(self):
        return [self.words(n) for n in self.find(having="role") if n[1]["role"] == "alert"]

    def picture(self, region="picture"):
        return self.find("canvas", region)[0][1]["picture"]

    def probabilities(self):
        """For each scored sentence, its probability by label."""
        return [
            {
                node[1]["data-label"]: float(node[1]["data-probability"])
                for node in self.walk(card[2])
                if "data-probability" in node[1]
            }
            for card in self.find(having="data-scored")
        ]

    def sign_in(self, name, pin="2468", **fields):
        return self.do("type_name", value=name).do("give_name", pin=pin, **fields)

    def lock(self, password=PASSWORD):
        """Choose a password. A new one's recovery phrase is left in `phrase`."""
        self.phrase = self.do("choose_password", password=password).lab.context.workspace.phrase
        return self.do("seen_phrase")

    def unlock(self, password=PASSWORD):
        return self.do("unlock", password=password)

    def set_assignment(self, with_sentences=True):
        return self.do("set_assignment", with_sentences=with_sentences).lock()

    def link(self):
        self.do("open_dialog", name="share")
        (box,) = (node for node in self.find("input", "dialog") if node[1].get("id") == "link")
        self.do("close_dialog")
        return box[1]["value"]

    def _children(self, tree):
        return self.regions.get(tree[1]["region"], []) if "region" in tree[1] else tree[2]

    def _trees(self, region):
        if region:
            return self.regions.get(region, [])
        nested = ("scores-", "panel-", "tooltip", "qr")
        outer = [trees for name, trees in self.regions.items() if not name.startswith(nested)]
        return [tree for trees in outer for tree in trees]

    def _obey(self, orders):
        for download in orders.get("downloads", []):
            self.downloads[download["name"]] = Path(download["path"]).read_bytes()
        for fault in orders.get("faults", []):
            assert self.faults is not None, fault
            self.faults.append(fault)
        if "drafts" in orders:
            if not self.storage.is_full:
                self._change_drafts(**orders["drafts"])
            self.lab.stored(not self.storage.is_full)
        for kept in orders.get("vectors", []):
            self._change_drafts(store=[kept["entry"]])
        if "encoder" in orders:
            self.network.take(self.lab, **orders["encoder"])
        if orders.get("awaits_encoder"):
            self.network.go_on(self.lab)
        if orders.get("fetch") == "ciphers":
            self.lab.lend(ciphers)
        index = {"drafts/index": json.dumps(list(self.storage.index.values())).encode()}
        files = self.storage.files | self.site_files | index
        if (wanted := orders.get("fetch")) in files:
            (self.folder / wanted).parent.mkdir(exist_ok=True)
            (self.folder / wanted).write_bytes(files[wanted])

    def _change_drafts(self, forget=(), store=()):
        index, files = self.storage.index, self.storage.files
        for name in forget:
            index.pop(name, None)
        for entry in store:
            index[entry["name"]] = entry
            for name in (entry["name"], *entry["parts"]):
                if (path := self.folder / "drafts" / name).exists():
                    files[f"drafts/{name}"] = path.read_bytes()
        named = {
            f"drafts/{n}" for entry in index.values() for n in (entry["name"], *entry["parts"])
        }
        for name in files.keys() - named:
            del files[name]
