"""What a text denies, and whether the rest says only that all is well.

Both go by closed lists of words. So "no energy" and "not breathing" deny nothing, and one unknown word keeps
a text from counting as an all-clear.
"""

import re

_PLACE = (
    r"chest|head|neck|back|body|muscles?|muscular|joints?|legs?|arms?|calf|calves|thighs?|quads?|hamstrings?"
    r"|groin|knees?|ankles?|shoulders?|stomach|abdominal|throat|heart|cardiac|respiratory|gi|urinary"
)
_COMPLAINT = (
    r"pains?|painful|aches?|aching|achy|sore(?: throat)?|soreness|stiff(?:ness)?|tight(?:ness)?|cramp(?:s|ing)?"
    r"|discomfort|pressure|hurts?|niggles?|doms|myalgia|tender(?:ness)?|injur(?:y|ies|ed)|strain(?:ed)?|sprain(?:ed)?"
    r"|swelling|swollen(?: ankles)?|o?edema|effusion|weak(?:ness)?|numb(?:ness)?|tingling|bruis(?:e|es|ed|ing)"
    r"|blisters?|rash|bleeding|tired(?:ness)?|fatigued?|exhaust(?:ed|ion)|ill(?:ness)?|sick(?:ness)?|unwell"
    r"|infection|cold|cough(?:ing)?|flu|covid|runny nose|sniffles|wheez(?:e|ing)|fevers?|feverish|temp(?:erature)?"
    r"|chills|shivers|sweats|nausea|nauseous|vomit(?:ing|ed)?|diarrho?ea|d and v|headaches?|migraines?"
    r"|dizz(?:y|iness)|light ?headed(?:ness)?|faint(?:ed|ing|s)?|(?:pre)?syncope|blackouts?|collapsed?|seizures?"
    r"|(?:pass|black)(?:ed|ing)? out|knocked out|(?:loss of|lose|lost) consciousness|loc|palpitations?|murmur|cp|sob"
    r"|(?:racing|irregular|fast) (?:heart ?beat|heart|pulse)|breathless(?:ness)?|short(?:ness)? of breath|dyspno?ea"
    r"|(?:trouble|difficulty) breathing|concuss(?:ion|ed)|confus(?:ion|ed)|amnesia|memory (?:loss|gaps?)"
    r"|(?:blurred|double) vision|knocks?|trauma|(?:hit|bang|knock) (?:my|his|her|their) head|blows?"
    r"|heat ?(?:illness|stroke|exhaustion)|rhabdo(?:myolysis)?|(?:dark|brown) (?:urine|pee|wee)"
    r"|blood in (?:the |my )?urine"
)
_ANYTHING = (
    r"symptoms?|sx|complaints?|c/o|issues?|problems?|concerns?|red flags?|worries|dramas?|anything(?: else)?"
)
_QUALIFIER = (
    r"any|an?|the|other|severe|unusual|significant|obvious|high|signs? of|symptoms of|evidence of|episodes? of"
    rf"|history of|feel|feeling|felt|have|had|got|been|reported|{_PLACE}"
)
_TERM = (
    rf"(?:(?:{_QUALIFIER}) ){{0,4}}(?:{_COMPLAINT}|(?:new )?(?:{_ANYTHING}))\b"
    rf"(?: (?:in|to) (?:the |my |his |her )?(?:{_PLACE})\b)?"
)
_CLAUSE_ENDS = r"(?=(?: (?:today|reported|noted|at all))? ?(?:[.,;]|but\b|$))"
_OR = r"(?:,? n?or | ?/ ?)"
# "Denies pain, fainted" tells what happened, so such a word is not carried along in a list.
_AN_EVENT = (
    r"\w+ed\b|dizzy|feverish|sick\b|unwell|breathless\b|short of|light ?headed\b|feel|felt|had|have|got"
)
_LISTED = rf"(?!{_AN_EVENT}){_TERM}"
# "No fever, dark urine" reports dark urine. Only an "or" at the end, or "denies" and three, carries across commas.
_DENIAL = (
    rf"\b(?:(?:denies|denied|negative for) {_TERM}"
    rf"(?:(?:, ?{_LISTED}){{2,12}}|(?:, ?{_LISTED}){{0,12}},? and {_LISTED}){_CLAUSE_ENDS}"
    rf"|(?:no|not|nil|never|neither|without|denies|denied|negative for|zero|free of|free from) {_TERM}"
    rf"(?:(?:, ?{_TERM}){{1,12}}{_OR}{_TERM}{_CLAUSE_ENDS})?(?:{_OR}{_TERM}){{0,12}}"
    r"(?! (?:\w+ ){0,2}(?:until|till|except|unless|before|like this|this bad|so bad|other than|apart from)\b)"
    rf"|{_TERM} free\b"
    rf"|(?:my |his |her )?(?:urine|pee|wee|{_PLACE}) (?:is |was |are |were |does |do )?not (?:feel |look )?"
    rf"(?:dark|brown|{_COMPLAINT})(?: or (?:dark|brown|{_COMPLAINT}))?(?={_CLAUSE_ENDS}| and\b)"
    rf"|nothing (?:is )?(?:hurts|hurting|aches|sore){_CLAUSE_ENDS})"
    rf"|(?:^|(?<=[.,;] )){_TERM}[ ?:=-]+(?:no|n|none|nil|neg|negative|denied|absent)(?= ?(?:[.,;]|$))"
)
_DENIED = "_"

_WELL = (
    r"fit as a fiddle|good as (?:gold|new)|fighting fit"
    r"|good|gud|fine|ok|okay|well|great|normal|fresh|clear|ready|fit|healthy"
    r"|(?:feel|feels|feeling|felt) strong|excellent|perfect|grand|alright"
    r"|brilliant|fantastic|recovered|rested|asymptomatic|afebrile|apyrexial|nad|ntr|wnl|unremarkable|100 ?%"
    r"|tip top|right as rain|never (?:felt |been )?better|nothing (?:to (?:report|note|add|declare)|wrong|new|unusual)"
    r"|temp(?:erature)?[ :=]*(?:3(?:5[.,][5-9]|6(?:[.,]\d)?|7(?:[.,][0-4])?)|9[6-8](?:[.,]\d)?)(?: ?[cf])?"
    r"|(?:non )?fast(?:ing|ed)|routine|full training|like a (?:log|baby)|👍|👌"
)
_NEUTRAL = (
    r"i|i'm|im|he|she|they|you|athlete|player|pt|patient|my|his|her|am|is|are|was|has|have|had|do|does|did|been"
    r"|feel|feels|feeling?|felt|looks|seems|says|reports|reported|noted|slept|sleeping|sleep|trained|completed"
    r"|all|everything|very|really|pretty|fully|totally|absolutely|and|otherwise|as usual|at all"
    r"|so far|thanks|cheers|mate|coach"
    r"|today|this (?:morning|week)|currently|to (?:go|train|play|report)|for(?: training)?|session|training|sample|test"
    r"|legs|body|urine|colou?r|energy|a|an|the|to"
)
_NOTHING = r"n|no|nope|none|nil|nothing|0|false|n/?a|neg|negative|not applicable|none of (?:these|the above)"
_CLEAR_PARTS = re.compile(rf"(?<!\w)(?:({_WELL}|{_DENIED})|{_NEUTRAL})(?![\w'])")
_NOTHING_ALONE = re.compile(rf"(?:{_NOTHING})(?: (?:today|reported|noted|at all|to report))?")
_CLAUSE_BREAK = re.compile(r"[;!]|[.,](?!\d)| - ")
_ANY_COMPLAINT = re.compile(rf"\b(?:{_COMPLAINT}|heart|chest|head|neck|breath\w*|hospital|ambulance)\b")


def without_denials(text: str) -> str:
    """A normalised text with a mark in place of each denial."""
    return re.sub(_DENIAL, _DENIED, text)  # compiled on first use


def is_all_clear(stated: str) -> bool:
    """Whether every clause is a denial or says that all is well."""
    clauses = [clause for part in _CLAUSE_BREAK.split(stated) if (clause := part.strip(" -()"))]
    return bool(clauses) and all(map(_is_clear, clauses))


def names_a_complaint(stated: str) -> bool:
    return bool(_ANY_COMPLAINT.search(stated))


def _is_clear(clause: str) -> bool:
    if _NOTHING_ALONE.fullmatch(clause):
        return True
    return any(_CLEAR_PARTS.findall(clause)) and not _CLEAR_PARTS.sub("", clause).strip(" :()/")
