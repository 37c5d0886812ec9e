"""Starting a network from saved weights, so that it need not learn edges and numerals again."""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

_SPREAD = 0.05  # of a filter's weights, which sets how far one step turns it


def _named_weights(saved: Path) -> dict[str, Tensor]:
    weights = onnx.load(saved).graph.initializer
    return {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in weights}


def _weights_of(saved: Path, operation: str) -> list[list[Tensor]]:
    weights, nodes = _named_weights(saved), onnx.load(saved).graph.node
    return [[weights[at] for at in node.input[1:]] for node in nodes if node.op_type == operation]


def copy_last_layers(network: nn.Module, saved: Path) -> None:
    """Saving keeps their names, except that of a linear layer with no bias."""
    network.load_state_dict(_named_weights(saved), strict=False)
    linears = [layer for layer in network.modules() if isinstance(layer, nn.Linear)]
    with torch.no_grad():
        for layer, (weight,) in zip(linears, _weights_of(saved, "MatMul"), strict=False):
            layer.weight.copy_(weight.T)


def copy_convolutions(network: nn.Module, saved: Path, examples: Tensor) -> None:
    """Saving folds each batch norm into its convolution. The examples serve to part them again."""
    folded = _weights_of(saved, "Conv")
    convolutions = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d)]
    norms = [layer for layer in network.modules() if isinstance(layer, nn.BatchNorm2d)]
    hooks = []
    with torch.no_grad():
        for convolution, norm, (weight, bias) in zip(convolutions, norms, folded, strict=False):
            scale = weight.flatten(1).std(1) / _SPREAD + 1e-8
            convolution.weight.copy_(weight / scale[:, None, None, None])

            def match(
                norm: nn.Module, inputs: tuple[Tensor], scale: Tensor = scale, bias: Tensor = bias
            ) -> None:
                norm.weight.copy_(inputs[0].std((0, 2, 3)) * scale)
                norm.bias.copy_(inputs[0].mean((0, 2, 3)) * scale + bias)

            hooks.append(norm.register_forward_pre_hook(match))
        network(examples)
    for hook in hooks:
        hook.remove()
