"""Ways to make a scene go wrong on purpose, so that a test can see whether its referee notices."""

import pytest


class Sabotages(list):
    """Test cases. Each is a function, marked with the name of the fault that it should cause."""

    def causing(self, fault):
        def register(sabotage):
            self.append(pytest.param(fault, sabotage, id=f"{fault}: {sabotage.__name__}"))
            return sabotage

        return register

    @property
    def faults(self):
        return {case.values[0] for case in self}


class Liar:
    """Stands in for an agent, but gives other values for some of its attributes."""

    def __init__(self, agent, **lies):
        vars(self).update(lies, agent=agent)

    def __getattr__(self, name):
        return getattr(self.agent, name)


def lie(game, index=0, **lies):
    game.agents[index] = Liar(game.agents[index], **lies)


def after_each_update(game, action):
    """Call `action` between the crowd's update and the referee's look at the frame."""
    update = game.crowd.update

    def update_and_act(delta_time):
        update(delta_time)
        action()

    game.crowd.update = update_and_act


def hold(game, body, position):
    """Put a body at a position in every frame, whatever the crowd does."""
    after_each_update(game, lambda: setattr(body, "position", position))
