"""The everyday and clinical wordings of each symptom, as patterns over normalised text without its denials.

A wording that is missing here still goes to the doctor, so these decide only who is stopped outright.
"""

import re
from collections.abc import Mapping
from functools import cache

from sportsrisk.tasks.symptoms import catalogue as c
from sportsrisk.tasks.symptoms.catalogue import Symptom


def _near(first: str, second: str, words: int = 4) -> str:
    """Return a pattern for both within one clause, in either order, with at most so many words between."""
    gap = rf"(?: [^\s.,;]+){{0,{words}}} "
    return rf"(?:(?:{first}){gap}(?:{second})|(?:{second}){gap}(?:{first}))"


_PAIN = r"pain\w*|hurt\w*|ach(?:e|es|ed|ing|y|ey)|sore\w*|myalgia|agony|killing me|tender\w*|doms|cramp\w*"
_SEVERE = (
    r"sever\w+|extreme\w*|intense\w*|unbearabl\w+|excruciating|agoni[sz]ing|worst|terribl\w+|horrendous|awful"
    r"|crippling|brutal\w*|insane\w*|(?:[89]|10) ?(?:/|out of) ?10"
)
_WEAK = r"weak\w*|like jelly|buckl\w+|giv(?:e|es|ing) way"
_SWOLLEN = r"swell\w*|swollen|puff\w+|balloon\w+|blown up|rock hard"
_MUSCLE = (
    r"muscle\w*|myalgia|arms?|legs?|thighs?|quad\w*|ham\w+|calf|calves|biceps?|triceps?|forearms?|glutes?|lats"
    r"|abs|pecs?|shoulders"
)
_JOINT = r"ankle|knee|wrist|finger|thumb|pinky|toe|elbow|joint|foot|gum|tooth|throat|gland|lip|eye|bite|sting"
_CANNOT = (
    r"cannot|unable to|could not|barely|hardly|struggl\w+(?: to| for| with)?|hard to|trouble|difficult\w*"
)
_UNABLE_TO_MOVE = rf"(?:{_CANNOT}) (?:even |fully )?(?:walk|straighten|lift|bend|move|stand|extend|raise)\w*"

_CHEST = r"chest(?! (?:day|press|session|strap|workout|fl(?:y|ies)|pass|infection))|breastbone|sternum|heart(?! rate)"
_CHEST_FEELING = (
    rf"{_PAIN}|tight\w*|pressure|heav\w+|discomfort|crush\w+|squeez\w+|burn\w*|stab\w+|twinges?|sitting|weight"
    r"|band|vi[cs]e|funny|weird|odd|grip\w+|elephant|constrict\w+|uncomfortable"
)
_CHEST_PAIN = (
    rf"{_near(_CHEST, _CHEST_FEELING)}|angina\w*|(?:retro|sub)sternal|precordial|chestpains?"
    rf"|{_near('cp', 'c/o|central|exertion|exertional|radiating|sob|exercise|running')}|^cp$"
    rf"|{_near('radiating|radiates|spreading|spreads', 'jaw|left arm|l arm')}|(?:myo|peri)carditis"
)
_GRAVE_CHEST_PAIN = r"now|still|ongoing|crush\w+|radiat\w+|spread\w*|not (?:go\w*|eas\w+|stop\w*)|clammy"
_HEARTBEAT = r"heart ?beats?|heart(?: rate)?|pulse|ticker|rhythm|hr(?! strap)"
_UNEVEN = (
    r"rac(?:ing|es|ed)|pound\w+|flutter\w*|skip\w*|miss(?:ed|es|ing)|irregular\w*|erratic\w*|flip\w*|thump\w+"
    r"|jump\w+|hammer\w+|took off|uneven|all over the place|crazy|haywire|spik\w+|fast|rapid|shot up"
    r"|out of (?:rhythm|sync)|not (?:come|coming|go|going|slow|slowing) down|stuck at|2[0-9]\d"
)
_BREATHLESS = (
    r"breathless\w*|(?:short\w*|out) of (?:breath|puff)|dyspn\w+|sob(?:oe)?|gasp\w+|wheez\w+|air hunger|winded"
    rf"|(?:{_CANNOT})(?: \S+){{0,3}} (?:breath\w*|air)|breathing (?:difficult|problem|trouble|issue)\w*"
    r"|asthma attack|laboured breathing|labored breathing|blue lips|lips (?:went|turned|are|were) blue"
)
_FAINTING = (
    r"faint(?:ed|ing|s|ness)|faint(?! (?:bruis|mark|rash|line|ache|pain|twinge|trace|smell))|(?:pre ?)?syncop\w+"
    r"|(?:pass|black|grey|gray|white)(?:ed|ing)? ?outs?|dizz\w+|light ?headed\w*|woozy|giddy|vertigo"
    r"|(?:head|room) (?:\w+ )?(?:spin\w*|swim\w*)|tunnel vision"
    r"|(?:vision|everything|all) went (?:black|dark|grey|gray|white)"
    r"|(?:came|come|coming) (?:round|around|to) (?:after|on)|woke up on the (?:floor|ground|pitch|track|grass)"
    r"|funny turn"
)
_NOT_A_PERSON = "".join(
    f"(?<!{thing} )" for thing in ("arch", "arches", "scrum", "maul", "vein", "veins", "knee", "ankle", "hip")
)
_COLLAPSE = (
    rf"{_NOT_A_PERSON}collaps\w+(?! (?:arch|scrum|maul|vein|inwards?))|keel\w+ over|crumpl\w+|slump\w+ (?:over|to)"
    r"|un(?:responsive|conscious\w*|rousable)|(?:lost|loss of|lose|losing) consciousness|loc(?!$)"
    r"|knocked (?:\w+ )?out(?! (?:\d|a |an |the ))"
    r"|ko'?d|out cold|not (?:breathing|responding|responsive|conscious|waking)|no pulse|stopped breathing"
    rf"|(?:{_CANNOT}|would not) (?:be )?(?:wake|woken|rouse)|cardiac arrest|heart stopped|heart attack|cpr|aed|defib\w*"
    r"|seizures?|convuls\w+|(?:had|having|has) a fit|(?:was|started|is) (?:fitting|seizing)|eyes rolled"
    r"|(?:down|fell|dropped) in a heap"
)

_HEAD = (
    r"(?<!fibular )(?<!radial )(?<!femoral )(?<!long )(?<!medial )(?<!lateral )heads?(?! (?:coach|cold|physio))"
    r"|skull|temple|forehead|face|jaw|chin|helmet|noggin"
)
_BLOW = (
    r"hit|hits|knock\w*|bang\w*|blows?|clash\w*|bump\w*|whack\w*|smack\w*|smash\w*|crack\w*|kick\w*|elbow\w*"
    r"|kneed|knee to|punch\w*|struck|(?:ball|puck|stick|boot|shoulder|shot) (?:to|in|off)|land\w+ on|fell on"
    r"|collid\w+|collision|injur\w+|trauma|impact|slam\w*|bounced|bash\w*"
)
_HEAD_BLOW = (
    rf"{_near(_HEAD, _BLOW, 5)}|concuss\w*|head ?(?:butt|knock)\w*|bell (?:\w+ )?rung|rung (?:\w+ )?bell|saw stars"
    r"|seeing stars|hia|m?tbi|whiplash"
)
_IMPACT = (
    rf"{_HEAD_BLOW}|tackl\w+|collision|collid\w+|crash\w*|clatter\w+|scrum|sparring|headers?|heading|impact|blow"
    r"|(?:that|the|a|big|hard|got|was) (?:hit|knock|fall)|fell(?! asleep)"
    r"|(?:came|thrown) off|checked into|dumped|wiped? ?out on"
)
_CONFUSED = (
    r"confus\w+(?! (?:about|with|by|over))|disorient\w+|dazed|delirious|incoherent|slurr\w+|talking (?:nonsense|rubbish"
    r"|gibberish)|not making (?:any )?sense|out of it|not know (?:where|who|what day)|acting (?:strange|odd|weird)\w*"
)
_UNSTEADY = r"unsteady|stagger\w+|stumbl\w+|wobbl\w+|off balance|balance (?:is |was )?off"
_FORGETFUL = (
    rf"amnesia|memory (?:gap|loss|lapse|blank|problem)\w*|no memory|(?:{_CANNOT}|not) (?:remember|recall)"
    r"|same questions?|repeating (?:him|her|them|my)sel\w+"
)
_SIGHT = (
    _near("vision|sight|eyesight", r"blur\w+|double|fuzzy|loss|lost", 2)
    + "|seeing double|diplopia|unequal pupils"
)
_HEADACHE = (
    r"head ?aches?|migraine|(?:pounding|splitting|throbbing|sore) head"
    r"|head (?:\w+ )?(?:hurts|pounding|throbbing)"
)
_NAUSEA = r"nause\w+|(?:feel|feels|felt|feeling) sick|queasy"
_VOMITING = r"vomit\w*|(?:thr[eo]w\w*) up|puk\w+|spew\w*|barf\w*|(?:been|being|was) sick|emesis|keep \w+ down"
_AFTER_A_BLOW = (
    rf"{_HEADACHE}|{_NAUSEA}|{_UNSTEADY}|{_CONFUSED}|{_FORGETFUL}|dizz\w+|fog\w*|fuzzy|groggy|ringing|concentrat\w+"
    r"|slow to|lights? (?:\w+ ){0,2}(?:bright|hurt\w*|bother\w*)|sensitiv\w+ to (?:light|noise)|not feel\w* right"
)
_GRAVE_AFTER_A_BLOW = (
    rf"{_VOMITING}|{_near('neck', _PAIN, 2)}|double vision|seeing double|diplopia|drows\w+|sleepy|agitat\w+"
    rf"|combative|tingl\w+|pins and needles|numb(?:ness)?|{_near('arms?|legs?|limbs?|hands?', _WEAK, 2)}"
    rf"|{_near(_HEADACHE, 'worse|worsening|severe')}|unequal pupils"
)

_BODY_HEAT = (
    r"(?<!air )(?<!room )(?<!water )(?<!ambient )(?<!outside )"
    r"(?:temp(?:erature)?|t(?=[ :=]*3[89][.,]\d)|fever|core|thermometer)"
)


def _temperature(degrees: str) -> str:
    return rf"{_BODY_HEAT}[ :=]*(?:[a-z]+ ){{0,3}}(?:{degrees})(?:[.,]\d+)?(?:[cf]|deg\w*)?"


_FEVERISH = r"3[89]|4[0-3]|100[.,][4-9]|10[1-9]"
_FEVER = (
    r"(?<!hay )fever\w*|febrile|pyrexi\w+|burning up|chills|rigors|shiver\w*|hot and cold|night sweats"
    r"|(?:high|raised|a|running a|spiked a) temp(?:erature)?(?! of 3[5-7])|temp(?:erature)? (?:\w+ )?(?:up|high|raised)"
    rf"|^temperature$|{_temperature(_FEVERISH)}|(?:3[89]|10[1-3])(?:[.,]\d)? ?(?:[cf]|deg\w*)|100[.,][4-9] ?f"
    r"|^(?:3[89]|4[0-2]|10[1-6])[.,]\d$"
)
_ILLNESS = (
    rf"{_VOMITING}|diarrh\w+|d ?(?:and|\+|/) ?v|n ?(?:and|\+|/) ?v|the (?:runs|shits|trots)|gastro(?!c)\w*"
    r"|(?:stomach|tummy|sickness) bug|food poisoning|noro\w*|loose stools?|flu(?! (?:jab|shot|vacc))"
    r"|influenza|covid(?! (?:jab|shot|vacc|booster|test neg|neg))"
    r"|(?:has|have|got|with) mono|mononucleosis|pneumonia|bronchitis|lrti"
    r"|chest infection|chesty|(?:cold|cough|flu)(?: \w+){0,3} to (?:my|his|her|the) chest|hacking up"
    r"|productive cough|cough\w* (?:up|blood)|body aches?|body (?:is )?ach\w+"
    r"|ach\w+ (?:all over|everywhere)|sepsis"
)
_HEAT = (
    r"heat(?! (?:pack|pad|rub|patch|wrap))|hot(?! (?:spot|tub|bath|shower))|overheat\w*|sun|humid\w*|boiling"
    r"|cooked|degrees"
)
_HEAT_ILLNESS = (
    r"heat ?(?:illness|exhaustion|injury|stress|sick\w*|syncope)|overheat\w*|hyperthermi\w+|ehi|stopped sweating"
    rf"|not sweating|(?:{_CANNOT}) cool|hot and dry"
)
_URINE = r"urin\w+|pee\w{0,3}|wee|weeing|piss\w*|passing water"
_DARK = (
    r"dark\w*|brown\w*|cola|coke|pepsi|pepper|tea|coffee|black|red\w{0,4}|bloody|blood (?:in|stained)|rust\w*"
    r"|guinness|soy|maroon"
)

# A symptom is stated when all the patterns of any one entry are found.
_WORDINGS: Mapping[Symptom, tuple[tuple[str, ...], ...]] = {
    c.CHEST_PAIN: ((_CHEST_PAIN,),),
    c.BREATHLESS: ((_BREATHLESS,),),
    c.FAINTING: ((_FAINTING,),),
    c.BREATHLESS_LYING: ((r"orthopn\w+|pnd",), (_BREATHLESS, r"lying|lie down|at night|in bed")),
    c.SWOLLEN_ANKLES: ((rf"{_near('ankles', _SWOLLEN, 2)}|o?edema",),),
    c.PALPITATIONS: (
        (
            r"palpitat\w+|palps|tachy\w*|ar+h?ythmi\w+|svt|a ?fib|ectopics?|(?:skip|miss|extra)\w* (?:a )?beats?",
        ),
        (_near(_HEARTBEAT, _UNEVEN),),
        (_near("chest", r"flutter\w*|pound\w+|thump\w+"),),
    ),
    c.LEG_PAIN_ON_WALKING: ((r"claudicat\w+|(?:leg|calf) pain (?:on|when|while) walking",),),
    c.MURMUR: ((r"murmur",),),
    c.UNUSUAL_TIREDNESS: (
        (
            _near(
                r"unusual\w*|excessive\w*|extreme\w*|unexplained|abnormal\w*",
                r"tired\w*|fatigue\w*|exhaust\w+",
                1,
            ),
        ),
    ),
    c.COLLAPSE: ((_COLLAPSE,),),
    c.CONCUSSION: ((_HEAD_BLOW,), (_IMPACT, _AFTER_A_BLOW)),
    c.CONFUSION: ((rf"{_CONFUSED}|{_FORGETFUL}|{_SIGHT}|{_near(_HEADACHE, _SEVERE, 2)}",),),
    c.HEAD_EMERGENCY: ((_IMPACT, _GRAVE_AFTER_A_BLOW),),
    c.FEVER: ((_FEVER,),),
    c.ILLNESS_BELOW_NECK: ((_ILLNESS,),),
    c.HEAT_ILLNESS: ((_HEAT_ILLNESS,), (_HEAT, rf"{_NAUSEA}|{_HEADACHE}|{_FAINTING}|unwell|ill|clammy")),
    c.HEAT_STROKE: (
        (rf"(?:heat|sun) ?stroke|ehs|{_temperature('4[0-3]|10[4-9]')}",),
        (rf"{_HEAT}|{_HEAT_ILLNESS}", rf"{_CONFUSED}|{_UNSTEADY}|{_COLLAPSE}|agitat\w+"),
    ),
    c.DARK_URINE: (
        (r"rhabdo\w*|myoglobinuria|ha?ematuria|(?:peeing|pissing|passing) blood",),
        (_near(_URINE, _DARK, 5),),
    ),
    c.SEVERE_PAIN: (
        (r"rhabdo\w*|agony|compartment syndrome",),
        (_near(_PAIN, _SEVERE),),
        (_PAIN, rf"{_WEAK}|{_SWOLLEN}|{_UNABLE_TO_MOVE}", _MUSCLE),
        (_PAIN, rf"{_WEAK}|{_SWOLLEN}", rf"^(?!.*\b(?:{_JOINT})).+"),
        (_SWOLLEN, rf"{_WEAK}|{_UNABLE_TO_MOVE}", _MUSCLE),
    ),
    c.ONGOING_CHEST_PAIN: ((_CHEST_PAIN, _GRAVE_CHEST_PAIN),),
}


@cache
def _compiled() -> dict[Symptom, list[list[re.Pattern[str]]]]:
    """Compile the patterns on first use, since most commands read no symptom."""
    return {
        symptom: [[re.compile(rf"\b(?:{pattern})\b") for pattern in entry] for entry in entries]
        for symptom, entries in _WORDINGS.items()
    }


def symptoms_in(stated: str) -> tuple[Symptom, ...]:
    """The listed symptoms that a normalised text states."""
    return tuple(
        symptom
        for symptom, entries in _compiled().items()
        if any(all(pattern.search(stated) for pattern in entry) for entry in entries)
    )
