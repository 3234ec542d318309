"""The linker's script: the parts of the core's classes that need not be resident.

Each name is a function or a method of the core, and takes along whatever only sections call. A
section costs a load when it is next used after a drop, so nothing here runs in every turn of the
loop, or in every round of a fight. See docs/linker.md.
"""

from touche.overlays import ATTACKER, VICTIM
from touche_tools.device.linker.sections import Section

_BOTH = (ATTACKER, VICTIM)

SECTIONS = (
    # A player's badge holds this one for good, and a master's has no use for it.
    Section(
        "annex",
        "",
        whole="Fight Exchange Transcript Commitments Runner System Terms Fighting View Choice",
    ),
    Section(
        "boot",
        """_start App.__init__ Badge.__init__ Power.__init__
        Radio._start Buttons.__init__ _Button.__init__""",
    ),
    Section("recovery", "Journal._load Journal._replay Journal.reload CharacterStore.reload"),
    Section(
        "documents",
        """CharacterStore._read_configuration read_document write_document check_header
        CharacterStore.read_identity exists files_in""",
    ),
    Section(
        "search",
        """Network._search Network._connect Scanner.hear Scanner.tick
        Radio.scan Radio.connect Radio.cancel_connect Arena.offer Fight.offer""",
        warm_for=(ATTACKER,),
    ),
    Section("advert", "Network._start_advert Advert.pack", warm_for=_BOTH),
    Section(
        "greeting",
        """Arena.connected Arena._on_greeting Arena.disconnected Network._close Peer._greet
        Peer._be_greeted Session._agree Arena._let_go Network._forget""",
        warm_for=_BOTH,
    ),
    Section("accepting", "Arena._on_offer Arena._admit Admission.place", warm_for=(VICTIM,)),
    Section(
        "admission",
        """Admission._own_party Admission._party Admission._obstacle Admission._opened _rules_in
        _new_record System.sheet_for health_of CharacterStore.rulebook_among Arena._enter
        Inbox.dismiss_seen""",
        warm_for=_BOTH,
    ),
    Section(
        "seating",
        """Fight.__init__ Fight._seat Terms.parse Party.parse System.fighter_for System.settings_for
        System.fields filled allows challenge""",
        warm_for=_BOTH,
        whole="HEALTH_SETTINGS OPENING_SETTINGS COMMON_FIELDS",
    ),
    Section(
        "plain",
        """View._alert View._menu View._unread_page View.at_time_out Choice.picture avoided lines
        Fighting._open_view Navigator._call_out Signals.play
        word""",
        warm_for=_BOTH,
    ),
    Section("ending", "CharacterStore.settle_fight Outcome.result Draft.apply"),
    Section("corrections", "Draft.correct"),
    Section("replay", "Arena._replay Fight.replayed Journal.entry_at Journal.commit_at _read_body"),
    Section("other fights", "Arena._on_other_sync Arena._review"),
    Section(
        "troubles",
        """Arena._on_refusal Arena._deny Arena.refer_to_master Arena.hear_testimony Arena.start_over
        Admission.accept_ally Radio.restart Network.close_all Journal.prune in_words""",
    ),
    Section(
        "phases",
        """CharacterStore.entering CharacterStore.begin_planned_phase CharacterStore._walk_to
        CharacterStore._night_within""",
    ),
    Section("draft", "", whole="Draft"),
    Section("preparing", "Navigator._prepare_for_an_attack Navigator._load_the_attacks_rules"),
    Section(
        "idling",
        """Navigator._prepare_either_side Navigator._home Journal.last_effects
        Housekeeping._watch_battery Housekeeping._watch_planned_phase
        Housekeeping._sleep_if_night Power.measure_battery""",
        warm_for=(VICTIM,),
    ),
    Section("sealing", "Exchange.seal Exchange.open"),
    Section("officials", "Exchange._officials_answer Exchange.stopped"),
    Section(
        "housekeeping",
        """Power.restart Draft.expire System.listed begin commit Inbox.tell Arena.leave
        OpenFights.allies_in CharacterStore.note""",
    ),
)
