"""The editor and the sandbox in Firefox and WebKit."""

from selenium.webdriver.support.wait import WebDriverWait

from support import serve_folder

PROBE = """
import js
def request():
    sent = js.XMLHttpRequest.new()
    sent.open('GET', '{site}notices.txt?probe', False)
    sent.send()
for way in (request, lambda: js.indexedDB.open('probe')):
    try: way()
    except Exception: print('refused')
print(js.origin)
"""


def test_code_runs_and_cannot_get_out(driver, site_folder):
    def wait(expression):
        return WebDriverWait(driver, 120, 0.1).until(
            lambda _: driver.execute_script(f"return {expression}")
        )

    asked = []
    with serve_folder(site_folder, intercept=lambda got: asked.append(got.path)) as site:
        driver.get(f"{site}#lesson=code")
        wait("document.documentElement.dataset.state === 'ready'")
        wait("!!document.querySelector('code-editor')?.shadowRoot?.querySelector('.cm-line')")
        driver.execute_script(
            """const editor = document.querySelector("code-editor");
            editor.value += arguments[0];
            editor.dispatchEvent(new Event("input", { bubbles: true }));
            document.querySelector(".coding .primary").click();""",
            PROBE.format(site=site),
        )
        said = wait("document.querySelector('.printed, .coding .alert')?.textContent")
    assert said.split() == ["refused", "refused", "null"]
    assert not [path for path in asked if "probe" in path]
