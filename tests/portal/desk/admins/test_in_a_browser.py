from django.utils import timezone
from playwright.sync_api import expect

from portal.editions.experiments.exposures import log_exposure
from portal.editions.experiments.running import arm_of
from portal.editions.models import Experiment, Exposure, Tally, Trial
from portal.editions.tuning import in_force
from profiles.choosing import pin
from tests.support.browser import assert_well_made
from tests.support.news import publish_sample
from tests.support.site import make_user


def test_an_admin_changes_b_runs_an_experiment_and_adopts_its_winner(browse, admin, reader):
    [article] = publish_sample("tidal-lagoon.courier")
    page = browse(admin)
    page.goto("/desk/weights/")
    generic, personal = page.locator(".side-summary").all()
    page.get_by_label("Liked keywords", exact=True).fill("birds")
    expect(personal).to_contain_text("birds")
    expect(generic).not_to_contain_text("birds")
    expect(page.locator(".weighed:not(.chosen)")).to_have_count(0)
    page.get_by_label("Show the sentences left out").check()
    expect(page.locator(".weighed:not(.chosen)").first).to_be_visible()
    assert_well_made(page)
    page.get_by_label("B", exact=True).fill("0.5")
    expect(page.get_by_role("alert")).to_contain_text("B must be 0 (off) or from 1 to 10")
    page.get_by_label("B slider").fill("0")
    expect(personal).to_have_text(generic.inner_text())
    page.get_by_role("button", name="Save for everyone").click()
    expect(page.get_by_role("status")).to_contain_text("B = 0")

    page.goto("/desk/experiments/new/")
    assert_well_made(page)
    page.get_by_label("Name").fill("Personal again")
    page.get_by_role("group", name="Arm X").get_by_label("B", exact=True).fill("3")
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".verdict")).to_contain_text("Too early to tell")

    front = browse(reader)
    front.get_by_role("button", name="Yes").click()
    expect(front.locator(".card")).to_contain_text("Thank you")
    assert Exposure.objects.get().useful
    experiment = Experiment.objects.get()
    for number in range(80):
        other = make_user(f"reader-{number}")
        log_exposure(other, [article.pk], useful=bool(arm_of(experiment, other)) != (number % 10 == 0))
    Trial.objects.update(ends=timezone.now())

    page.reload()
    expect(page.locator(".verdict")).to_contain_text("Arm X wins")
    assert_well_made(page)
    page.get_by_role("button", name="Adopt the winner").click()
    expect(page.get_by_role("status")).to_contain_text("B = 3")
    assert (in_force().tuning.weights.b, in_force().experiment) == (3, None)


def test_a_willing_reader_takes_the_blind_test(browse, reader):
    publish_sample("tidal-lagoon.courier")
    pin(reader, ["birds"])
    page = browse(reader, width=360, java_script_enabled=False)
    page.goto("/feedback/blind/")
    page.get_by_role("button", name="I’ll take part").click()
    page.locator(".panel", has_text="birds").get_by_role("button").click()
    expect(page.locator("main")).to_contain_text("Nothing to compare just now")
    assert list(Tally.objects.values_list("arm", "votes")) == [(1, 1)]
