"""Invented sentences, each with all that it states of the page's own racket.

A statement is `attribute=value`, with `?` if it is only a hint. A score is `attribute=8/10`.
"""

SPECIFICATIONS = {
    "Núcleo: Multi-EVA": "core=eva",
    "Rubber: Eva Soft": "core=soft_eva",
    "Te gustará esta pala híbrida.": "shape=hybrid",
    "Weight: 355 g (+/- 10 g)": "weight=345-365 weight=355?",
    "Peso: 367.5": "weight=367.5",
    "Gewicht: 360 bis 375 Gramm": "weight=360-375",
    "Balance: Handle heavy": "balance=low",
    "Forma: RedondaBalance: BajoPeso: 350-360 g": "shape=round balance=low weight=350-360",
    "Forma | Lágrima": "shape=teardrop",
    "Forma\nDiamante\nBalance\nMedio-alto": "shape=diamond balance=medium_high",
    "Marco de carbono y caras de fibra de vidrio.": "frame=carbon face=fibreglass",
    "El marco, fabricado en carbono, dura años.": "frame=carbon",
    "Faces: a blend of carbon and fibreglass.": "face=carbon_and_glass",
    "Goma EVA de alta densidad.": "core=hard_eva",
    "La capa exterior es de goma EVA de alta densidad.": "core=eva",
    "Nucleo: EVA ad alta densità": "core=hard_eva",
    "A raquete tem formato redondo e equilíbrio baixo.": "shape=round balance=low",
    "Elle a une forme goutte d'eau et une surface rugueuse.": "shape=teardrop surface=rough",
    "Il bilanciamento è verso il basso.": "balance=low",
    "Der Schläger hat einen weichen EVA-Kern und eine raue Oberfläche.": (
        "core=soft_eva surface=rough"
    ),
    # Each of these cues belongs to another language, or to another clause.
    "La racchetta si presenta con una forma a diamante e non delude.": "shape=diamond",
    "Pesa 360 gramos sin sacrificar nada.": "weight=360",
    "It is not round, but has a diamond shape.": "shape=diamond",
    "Unlike the Tormenta, which has a round shape, this racket has a high balance.": "balance=high",
}

OPINIONS = {
    "Best for: advanced players": "level=advanced",
    "Potencia 9\nControl 7,5": "power=9/10 control=7.5/10",
    "Control (8/10) is its best mark.": "control=8/10",
    "Es una pala muy manejable.": "manoeuvrability=high",
    "Le contrôle est excellent, mais elle manque de puissance.": "control=high power=low",
    "Für Einsteiger ist er ungeeignet.": "not_for_level=beginner",
    "No se la recomendamos a quien está empezando.": "not_for_level=beginner",
    "We would recommend it to intermediate players.": "level=intermediate",
    "Declared at 360 g, our sample weighed 368 g.": "weight=360 measured_weight=368",
}

NOTHING = [
    "No tiene un balance alto.",
    "Forma redonda o lágrima.",
    "Is the balance high?",
    "We expected a soft EVA core.",
    "Shipping weight: 400 g",
    "Peso con dos overgrips: 382 g",
    "Colour: Diamond Black",
    "Luce un logotipo con forma de diamante.",
    "The grip is very comfortable.",
    "Su estructura está reforzada con carbono.",
    "Superficie híbrida de carbono.",
    "Round rackets usually have a low balance.",
    "Runde Schläger verzeihen mehr.",
    "It is more manoeuvrable than the Tormenta.",
    "Si añades los pesos extra, pasa a tener un balance alto.",
    "El modelo del año pasado tenía forma redonda.",
    "Una pala de alto rendimiento.",
    "Fase difensiva",
    "También disponible con forma redonda y caras de fibra de vidrio.",
    "Antes tenía balance alto.",
    "It plays like a round shape.",
    "Fibra con propiedades entre el carbono y la fibra de vidrio.",
    "Antivibradores de goma EVA Soft en el puño.",
    "Exige un gran control por parte del jugador.",
    "Absorbe bien la gran potencia del rival.",
    "Power: 8/10 or higher",
    "Category average: Power 7/10",
    "Caras con efecto carbono.",
    "Punto dulce en forma de diamante.",
    "El protector tiene acabado rugoso.",
    "Superficie lisa en el marco.",
    "Pala ideal para el control de vibraciones.",
    "Ce n'est pas un défaut pour un joueur expérimenté.",
    "Try the Brontia Tormenta instead. It is cheap. Power is outstanding.",
]
