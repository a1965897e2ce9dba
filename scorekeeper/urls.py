from django.urls import include, path

from games.web.groups.views import home
from games.web.groups.views import links as sharing
from games.web.groups.views import settings as groups
from games.web.review.views import history, people, reports, stats
from games.web.shared import errors
from games.web.shared import install as app
from games.web.table.views import endings, hands, incidents, rules
from games.web.table.views import next_game as tonight
from games.web.table.views import screen as table
from games.web.transfer import views as transfer

match_patterns = [
    path("", table.table, name="table"),
    path("screen/", table.screen, name="screen"),
    path("tap/", table.tap, name="tap"),
    path("undo/", table.undo, name="undo"),
    path("redo/", table.redo, name="redo"),
    path("hand/<int:position>/", hands.hand, name="hand"),
    path("hand/<int:position>/correct/", hands.correction, name="correction"),
    path("hand/<int:position>/strike/<int:incident>/", hands.strike, name="strike"),
    path("hand/<int:position>/remove/", hands.remove, name="remove_hand"),
    path("hand/<int:position>/insert/", hands.insert, name="insert_hand"),
    path("corrections/", hands.corrections, name="corrections"),
    path("menu/", incidents.menu, name="menu"),
    path("renege/", incidents.renege, name="renege"),
    path("adjust/", incidents.adjust, name="adjust"),
    path("misdeal/", incidents.misdeal, name="misdeal"),
    path("dealer/", incidents.dealer, name="dealer"),
    path("names/", incidents.names, name="names"),
    path("names/confirm/", incidents.confirm_names, name="confirm_names"),
    path("substitute/", incidents.substitute, name="substitute"),
    path("chairs/", incidents.chairs, name="chairs"),
    path("paper/", incidents.paper, name="paper"),
    path("rules/", rules.card, name="rule_card"),
    path("rules/change/", rules.change, name="change_rules"),
    path("outlook/", rules.outlook, name="outlook"),
    path("end/", endings.end, name="end"),
    path("resume/", endings.resume, name="resume"),
    path("play-on/", endings.play_on, name="play_on"),
    path("rematch/", endings.rematch, name="rematch"),
    path("next/", tonight.next_game, name="next_game"),
    path("report/", reports.report, name="report"),
    path("result/", reports.correct_result, name="correct_result"),
    path("delete/", reports.delete, name="delete_match"),
    path("restore/", reports.restore, name="restore_match"),
    path("share/", sharing.share_match, name="share_match"),
    path("prompted/", sharing.answer_prompt, name="answer_prompt"),
]

group_patterns = [
    path("", home.group_home, name="group_home"),
    path("start/", home.start, name="group_start"),
    path("history/", history.matches, name="history"),
    path("history/deleted/", history.deleted, name="deleted"),
    path("history/add/", history.add_result, name="add_result"),
    path("stats/", stats.leaderboard, name="leaderboard"),
    path("stats/partners/", stats.partners, name="partners"),
    path("stats/versus/", stats.versus, name="versus"),
    path("stats/records/", stats.records, name="records"),
    path("players/", people.everyone, name="players"),
    path("players/<int:pk>/", people.player, name="player"),
    path("players/<int:pk>/edit/", people.edit_player, name="edit_player"),
    path("players/<int:pk>/unmerge/", people.unmerge_player, name="unmerge_player"),
    path("teams/<int:pk>/", people.team, name="team"),
    path("teams/<int:pk>/unmerge/", people.unmerge_team, name="unmerge_team"),
    path("transfer/", transfer.transfer, name="transfer"),
    path("export/", transfer.export, name="export"),
    path("imports/<int:pk>/", transfer.review, name="import"),
    path("imports/<int:pk>/step/", transfer.step, name="import_step"),
    path("imports/<int:pk>/cancel/", transfer.cancel, name="cancel_import"),
    path("imports/<int:pk>/undo/", transfer.undo, name="undo_import"),
    path("imports/<int:pk>/restore/", transfer.restore, name="restore_import"),
    path("group/", groups.group, name="group"),
    path("share/", sharing.share_group, name="share_group"),
    path("links/", groups.links, name="links"),
    path("links/replace/", groups.replace_link, name="replace_links"),
    path("links/<int:pk>/replace/", groups.replace_link, name="replace_link"),
    path("rules/new/", rules.rule_set, name="new_rule_set"),
    path("rules/<int:pk>/", rules.rule_set, name="rule_set"),
    path("delete/", groups.delete, name="delete_group"),
]

urlpatterns = [
    path("m/<slug:key>/", include(match_patterns)),
    path("g/<int:group>/", include(group_patterns)),
    path("", home.home, name="home"),
    path("start/", home.start, name="start"),
    path("new/", home.new_group, name="new_group"),
    path("groups/", groups.switch, name="groups"),
    path("join/<str:token>", sharing.join, name="join"),
    path("template-by-<slug:rows>.csv", transfer.template, name="import_template"),
    path("import/", transfer.begin, name="begin_import"),
    path("open/", sharing.paste, name="paste"),
    path("manifest.webmanifest", app.manifest, name="manifest"),
    path("service-worker.js", app.service_worker, name="service_worker"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
