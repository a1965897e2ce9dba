from tests.browser.looks import check
from tests.browser.phone import SMALL

SHEET = (
    "Played;Left;Right;X;Y\n"
    + "03/04/2024;Ann & Cy;Bo & Di;500;300\n" * 600
    + "04/04/2024;Ann & Cy;Bo & Di;oops;3\n"
)


def choose_file(phone, data):
    file = {"name": "<b>old.csv", "mimeType": "text/csv", "buffer": data}
    phone.page.locator("[type=file]").set_input_files(file)
    phone.press("Preview")


def test_a_sheet_is_previewed_settled_imported_exported_and_undone(new_phone):
    phone = new_phone(viewport=SMALL)
    phone.page.goto("/")
    phone.press("Import old score sheets")
    choose_file(phone, SHEET.encode())
    phone.sees("could be 3 April or 4 March")
    phone.choose("Day first: 03/04 is 3 April")
    phone.page.get_by_label("X", exact=True).select_option("Side 2: score")
    phone.page.get_by_label("Y", exact=True).select_option("Side 1: score")
    phone.press("Read again")
    phone.sees("Row 602. Side 2’s score is “oops”")
    phone.sees("Ann & Cy 300 v Bo & Di 500")
    check(phone)
    phone.page.get_by_label("Leave out the matches with problems").check()
    phone.press("Read again", "Import 600")
    phone.sees("600 matches imported.")
    report = phone.page.url
    phone.press("See the stats")
    phone.sees("600–0")

    phone.press("Group", "Import and export")
    with phone.page.expect_download() as download:
        phone.press("Excel, a row a match")
    choose_file(phone, download.value.path().read_bytes())
    phone.sees("600 more are already here")

    phone.page.goto(report)
    phone.page.get_by_text("Undo this import").tap()
    phone.press("Undo the import")
    phone.sees("This import was undone. Its 600 matches are out")
    phone.press("History")
    phone.sees("Every match will be listed here")
