from django.urls import include, path

from games.views import app, endings, errors, groups, hands, home, incidents, rules, sharing, table

match_patterns = [
    path("", table.table, name="table"),
    path("screen/", table.screen, name="screen"),
    path("tap/", table.tap, name="tap"),
    path("undo/", table.undo, name="undo"),
    path("redo/", table.redo, name="redo"),
    path("hand/<int:position>/", hands.hand, name="hand"),
    path("hand/<int:position>/correct/", hands.correction, name="correction"),
    path("hand/<int:position>/strike/<int:incident>/", hands.strike, name="strike"),
    path("corrections/", hands.corrections, name="corrections"),
    path("menu/", incidents.menu, name="menu"),
    path("renege/", incidents.renege, name="renege"),
    path("adjust/", incidents.adjust, name="adjust"),
    path("misdeal/", incidents.misdeal, name="misdeal"),
    path("dealer/", incidents.dealer, name="dealer"),
    path("names/", incidents.names, name="names"),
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
    path("share/", sharing.share_match, name="share_match"),
    path("prompted/", sharing.answer_prompt, name="answer_prompt"),
]

group_patterns = [
    path("", home.group_home, name="group_home"),
    path("start/", home.start, name="group_start"),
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
    path("open/", sharing.paste, name="paste"),
    path("manifest.webmanifest", app.manifest, name="manifest"),
    path("service-worker.js", app.service_worker, name="service_worker"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
