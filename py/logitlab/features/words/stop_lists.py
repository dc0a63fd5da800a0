"""Words that carry grammar and little else. Links name a list, so a released one never changes.

Negations (not, never, without) are missing on purpose, as are each language's "but", "too" and
"very": they change what a sentence says.
"""

from typing import Literal, TypeAlias

StopList: TypeAlias = Literal["", "en", "es", "fr", "de"]

_ENGLISH = """
a an the this that these those some any each such other another own same both
i me my mine myself we us our ours ourselves you your yours yourself yourselves
he him his himself she her hers herself it its itself they them their theirs themselves
i'm i've i'd i'll we're we've we'd we'll you're you've you'd you'll he's he'd he'll
she's she'd she'll it's it'd it'll they're they've they'd they'll that's there's here's let's
am is are was were be been being have has had having do does did doing
will would shall should can could may might must
and or so if because as than then while until although though whether also just
of to in on at by for from with about into onto upon through during before after between among
above below over under up down out off again once here there now
what which who whom whose when where why how
"""
_SPANISH = """
el la los las lo un una unos unas al del este esta esto estos estas ese esa eso esos esas
aquel aquella aquello aquellos aquellas cada otro otra otros otras mismo misma mismos mismas
yo tú él ella ello nosotros nosotras vosotros vosotras ellos ellas usted ustedes
me te se nos os le les mí ti mi mis tu tus su sus nuestro nuestra nuestros nuestras
vuestro vuestra vuestros vuestras
ser soy eres es somos sois son era eras éramos eran fui fue fuimos fueron sido sea será
estar estoy estás está estamos estáis están estaba estaban estuvo
haber he has ha hemos habéis han hay había habían tener tengo tienes tiene tenemos tienen
y e o u si porque como pues mientras aunque también
a de en con por para desde hasta hacia entre sobre bajo tras durante antes después
aquí ahí allí ahora entonces ya
que qué quien quién quienes cual cuál cuales cuando cuándo donde dónde cómo
"""
_FRENCH = """
le la les un une des du de au aux ce cet cette ces ceci cela ça celui celle ceux celles
chaque autre autres même mêmes
je tu il elle on nous vous ils elles me te se moi toi soi lui leur eux y en
mon ma mes ton ta tes son sa ses notre nos votre vos leurs
être suis es est sommes êtes sont étais était étions étaient sera seront soit
avoir ai as a avons avez ont avais avait avions avaient eu aura
c'est c'était j'ai j'étais j'avais s'est qu'il qu'elle qu'on qu'ils d'un d'une l'a m'a
et ou donc car si comme parce puis alors aussi
à dans par pour avec sur sous chez vers entre depuis pendant avant après ici là maintenant
que qui quoi dont où quand comment pourquoi quel quelle quels quelles
"""
_GERMAN = """
der die das des dem den ein eine einer eines einem einen dieser diese dieses diesem diesen
jeder jede jedes jedem jeden andere anderen beide
ich du er sie es wir ihr man mich mir dich dir ihn ihm uns euch ihnen sich
mein meine meiner meinem meinen dein deine deiner deinem deinen sein seine seiner seinem seinen
ihre ihrer ihrem ihren unser unsere unserer unserem unseren euer eure
bin bist ist sind seid war warst waren gewesen haben habe hast hat habt hatte hatten
werden werde wirst wird wurde wurden würde kann kannst können muss müssen soll sollen
und oder wenn weil dass als ob denn also auch dann während obwohl
in im ins an am auf aus bei beim mit nach von vom vor zum zur für durch über unter um bis seit
zwischen hier da dort jetzt wieder
was wer wen wem wo wann wie warum welcher welche welches
"""
STOP_WORDS: dict[StopList, frozenset[str]] = {
    "": frozenset(),
    "en": frozenset(_ENGLISH.split()),
    "es": frozenset(_SPANISH.split()),
    "fr": frozenset(_FRENCH.split()),
    "de": frozenset(_GERMAN.split()),
}
