import type { Vocabulary } from './vocabulary';

export const portuguese: Vocabulary = {
  delete: `excluir, apagar, remover, deletar, eliminar, descartar, esvaziar, arquivar, para a lixeira, para o lixo,
    cancelar pedido, cancelar encomenda, cancelar inscrição`,
  pay: `pagar, comprar, finalizar compra, finalizar pedido, fazer pedido, confirmar pagamento, efetuar pagamento,
    encomendar, transferir, doar, sacar, assinar`,
  send: 'enviar, convidar, denunciar',
  publish: 'publicar, postar, compartilhar, partilhar, aprovar, rejeitar',
  account: `sair da conta, terminar sessão, encerrar sessão, encerrar conta, desativar, alterar senha,
    redefinir senha, alterar palavra passe, revogar, autorizar, bloquear, cancelar assinatura`,
  submit: 'salvar, guardar, gravar, submeter, executar',
  firm: 'excluir, deletar',
  mild: 'compartilhar, partilhar, encaminhar, convidar, rejeitar tudo, rejeitar todos',
  bin: 'lixeira, lixo, arquivo',
  folder: 'rascunhos',
  consent: 'aceitar, rejeitar, recusar, salvar',
  affirm: 'sim, confirmar, continuar, prosseguir, aceitar',
  dismiss: 'cancelar, fechar, não, voltar, agora não, mais tarde',
  defuse: 'não, manter, como, ajuda, saiba',
  browse: 'pesquisa*, buscar, busca, procurar, filtr*, ordenar, visualizar, carregar mais, baixar',
  warning: 'tem certeza, tem a certeza, não pode ser desfeita, permanentemente',
  sensitive: 'conta, senha, palavra passe, permissão, permissões, usuário*, utilizador*, assinatura, pagamento*',
};
