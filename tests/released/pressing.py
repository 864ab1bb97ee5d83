"""Pressing a button, or sending a form, by an id that no card of today need show."""

from simcord.actors import _component_interaction

from bot.demo.reading import labels


async def press(t, person, custom_id):
    seen = await person.press_id(t.channel.history(viewer=t.tam.actor)[0], custom_id)
    while seen.private and "Do it anyway" in labels(seen.private[0]):  # A GM's press that breaks a rule.
        seen = await person.tap(seen, "Do it anyway")
    return f"{seen.table} {seen.own} {seen.result.modal}"


async def submit(t, person, custom_id, typed):
    """Submit a form that was opened under an old id."""
    stored = t.env.backend.get_message(t.channel.id, t.channel.history(viewer=t.tam.actor)[0].id)
    any_form = {"custom_id": "mend:new_sheet::", "component_type": 2}
    opened = await _component_interaction(person.actor, stored, any_form)
    opened._interaction.modal["custom_id"] = custom_id
    opened._interaction.modal["components"][0]["component"]["custom_id"] = "text"
    seen = await person.watch(person.actor.submit_modal(opened, {"text": typed}))
    return f"{seen.table} {seen.own}"
